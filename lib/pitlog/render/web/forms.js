// Forms that change the database, and the faults that the server finds in them or in a file.
import { Board } from './board.js';
import { button, controls, element, reasonOf, remark, select } from './dom.js';
import { Refusal } from './server.js';
import { source } from './source.js';
import { capitalised, number, say } from './words.js';

/** @type {(contents: Contents) => [string, string][]} */
export const rulesChoices = (contents) => (contents.offered ?? []).map(({ rules, game }) => [rules, `${game}: ${rules}`]);

/** @type {(visit: Visit) => HTMLSelectElement} */
export const rulesSelect = ({ address, contents }) => select('rules', rulesChoices(contents), address.rules ?? rulesChoices(contents)[0][0]);

/**
 * For inputs that have `list` set to "players" or "events".
 * @type {(contents: Contents) => HTMLElement}
 */
export function knownNames({ players, events }) {
  const lists = Object.entries({ players, events });
  return element('div', {}, ...lists.map(([id, names]) => element('datalist', { id }, ...names.map((value) => element('option', { value })))));
}

/** @type {(name: string, value?: string, attributes?: Record<string, string>) => HTMLInputElement} */
export const textInput = (name, value = '', attributes = {}) => element('input', { name, value, autocomplete: 'off', ...attributes });

/** @type {(error: unknown) => Outcome} */
export const outcomeOf = (error) => (error instanceof Refusal ? error.outcome : { error: reasonOf(error) });

/**
 * The line of the file, with the word at fault marked.
 * @type {(fault: Fault) => Content}
 */
function excerptOf({ before, from }) {
  if (!before && !from) return '';
  const [, word, after] = /^(\s?[^\s,;]*)(.*)$/s.exec(from) ?? [];
  return element('pre', {}, before, element('mark', {}, word || ' '), after);
}

/** @type {(fault: Fault, place: string) => Promise<HTMLElement>} */
async function faultBox(fault, place) {
  const box = element('div', { class: `fault ${fault.is_error ? 'error' : 'warning'}` },
    element('p', {}, element('b', {}, fault.is_error ? say('Error') : say('Warning'), place ? ` (${place})` : '', ': '), fault.message),
    excerptOf(fault), ...fault.hints.map((hint) => remark(capitalised(hint))));
  if (fault.rules && fault.board) {
    const board = new Board({ ...await source().picture(fault.rules), upright: undefined });
    board.show(fault.board);
    box.append(board.holder);
  }
  return box;
}

/** @type {(outcome: Outcome) => Promise<Content[]>} */
export async function faultsOfFile({ faults = [], omitted = 0 }) {
  const boxes = [];
  for (const fault of faults) boxes.push(await faultBox(fault, fault.place));
  return omitted ? [...boxes, remark(say('More that are not shown: {0}.', number(omitted)))] : boxes;
}

/**
 * Each goes under its field, or else to the end of `elsewhere`.
 * @type {(form: HTMLFormElement, faults: Fault[], elsewhere: HTMLElement) => Promise<void>}
 */
async function showInFields(form, faults, elsewhere) {
  for (const fault of faults) {
    const box = await faultBox(fault, fault.ply ? say('ply {0}', fault.ply) : '');
    const control = form.elements.namedItem(fault.field);
    if (control instanceof HTMLElement) {
      if (fault.is_error) control.setAttribute('aria-invalid', 'true');
      control.closest('label')?.after(box);
    } else {
      elsewhere.append(box);
    }
  }
}

/**
 * @param {Content[]} fields
 * @param {string} verb on its button
 * @param {(values: Record<string, string>) => Promise<Outcome>} send
 * @param {(outcome: Outcome, form: HTMLFormElement) => Content} succeed gives what to say
 */
export function changeForm(fields, verb, send, succeed) {
  const submit = element('button', { class: 'primary' }, verb);
  const status = element('div', { role: 'status' });
  const form = element('form', {}, element('div', { class: 'fields' }, ...fields), controls(submit), status);
  submit.onclick = (event) => {
    if (event.detail > 1) event.preventDefault();
  };
  /** @param {Record<string, string>} decision the answer to a question that the server has asked */
  const save = async (decision) => {
    submit.disabled = true;
    for (const box of form.querySelectorAll('.fault')) box.remove();
    for (const control of form.elements) control.removeAttribute('aria-invalid');
    status.replaceChildren(say('Saving…'));
    const values = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
    const outcome = await send({ ...values, ...decision }).catch(outcomeOf);
    submit.disabled = false;
    status.replaceChildren(outcome.error ? element('p', { class: 'refusal' }, capitalised(outcome.error)) : succeed(outcome, form));
    if (outcome.offers) status.append(controls(...outcome.offers.map(({ words, meaning }) => button(words, () => save({ meaning })))));
    await showInFields(form, outcome.faults ?? [], status);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    save({});
  };
  return form;
}
