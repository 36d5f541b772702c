// Forms that change the database, and the faults that the server finds in them or in a file.
import { Board } from './board.js';
import { button, controls, element, reasonOf, remark } from './dom.js';
import { NO_ANSWER, Refusal } from './server.js';
import { source } from './source.js';
import { capitalised, forThePage, number, say } from './words.js';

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
    element('p', {}, element('b', {}, fault.is_error ? say('Error') : say('Warning'), place ? ` (${place})` : '', ': '),
      forThePage(fault.message) || say('The file cannot be read with these settings.')),
    excerptOf(fault), ...fault.hints.map((hint) => remark(capitalised(forThePage(hint)))));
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

/** @type {() => string} */
const randomKey = () => String(crypto.getRandomValues(new BigUint64Array(1))[0]);

/**
 * @param {Content[]} fields
 * @param {string} verb on its button
 * @param {(values: Record<string, string>, key: string) => Promise<Outcome>} send
 *   `key` stays the same only while the same form is sent again for want of an answer
 * @param {(outcome: Outcome, form: HTMLFormElement) => Content} succeed gives what to say
 */
export function changeForm(fields, verb, send, succeed) {
  const submit = element('button', { class: 'primary' }, verb);
  const status = element('div', { role: 'status' });
  const form = element('form', {}, element('div', { class: 'fields' }, ...fields), controls(submit), status);
  let key = randomKey();
  /**
   * The answers to the server's questions about the form as it is now.
   * @type {Record<string, string>}
   */
  let decisions = {};
  const startAfresh = () => {
    key = randomKey();
    decisions = {};
  };
  /** @param {Offer} offer */
  const accept = ({ name, value }) => {
    const control = form.elements.namedItem(name);
    if (control) Object.assign(control, { value });
    else decisions[name] = value;
    form.requestSubmit();
  };
  const save = async () => {
    submit.disabled = true;
    for (const box of form.querySelectorAll('.fault')) box.remove();
    for (const control of form.elements) control.removeAttribute('aria-invalid');
    status.replaceChildren(say('Saving…'));
    const values = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
    const outcome = await send({ ...values, ...decisions }, key).catch((error) => {
      const advice = error.status === NO_ANSWER ? ` ${say('Send it again: it is stored only once.')}` : '';
      return { ...outcomeOf(error), error: reasonOf(error) + advice };
    });
    submit.disabled = false;
    if (!outcome.error) startAfresh();
    status.replaceChildren(outcome.error ? element('p', { class: 'refusal' }, capitalised(outcome.error)) : succeed(outcome, form));
    if (outcome.offers) status.append(controls(...outcome.offers.map((offer) => button(offer.words, () => accept(offer)))));
    await showInFields(form, outcome.faults ?? [], status);
    (form.querySelector('.fault.error') ?? status).scrollIntoView({ block: 'nearest' });
  };
  submit.onclick = (event) => {
    if (event.detail > 1) event.preventDefault();
  };
  form.oninput = startAfresh;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!submit.disabled) save();
  };
  return form;
}

/**
 * A button that does one thing, and says so beside it if that fails.
 * @type {(words: string, work: (pressed: HTMLButtonElement) => Promise<unknown>) => HTMLElement}
 */
export function actionButton(words, work) {
  const status = element('span', { role: 'status', class: 'refusal' });
  const pressed = button(words, async () => {
    if (pressed.ariaDisabled) return;
    pressed.ariaDisabled = 'true';
    status.textContent = '';
    await work(pressed).catch((error) => { status.textContent = capitalised(reasonOf(error)); });
    pressed.ariaDisabled = null;
  });
  return element('span', { class: 'action' }, pressed, status);
}
