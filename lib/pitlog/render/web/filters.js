// The form that narrows the games of a view. Its fields have the names of the commands' filters.
import { go, linkButton } from './address.js';
import { controls, element, labelled, select } from './dom.js';
import { data, resultChoices, say } from './words.js';

export const SCOPE_FILTERS = ['event', 'since', 'until'];
export const USUAL_FILTERS = ['player', 'opponent', 'result', 'event', 'graded'];
export const ALL_FILTERS = [...new Set([...USUAL_FILTERS, ...Object.keys(data.filters ?? {})])];

/** @type {(contents: Contents) => Record<string, FilterField & {choices?: [string, string][]}>} */
function filterFields(contents) {
  /** @type {(names: string[]) => [string, string][]} */
  const each = (names) => names.map((name) => [name, name]);
  /** @type {Record<string, [string, string][]>} */
  const choices = {
    PLAYER: each(contents.players),
    EVENT: each(contents.events),
    RESULT: resultChoices(),
    'yes|no': [['yes', say('yes')], ['no', say('no')]],
    '': [['true', say('yes')]],
  };
  /** @param {string} value */
  const choicesOf = (value) => choices[value] ?? (value.includes('|') ? each(value.split('|')) : undefined);
  return Object.fromEntries(Object.entries(data.filters ?? {}).map(([name, field]) => [name, { ...field, choices: choicesOf(field.value) }]));
}

/**
 * The form is made anew with each view, and this keeps it as the reader left it.
 * @type {Map<string, boolean>}
 */
const unfolded = new Map();

/** @type {(key: string, isOpenAtFirst: boolean, title: string, ...content: Content[]) => HTMLElement} */
function fold(key, isOpenAtFirst, title, ...content) {
  const details = element('details', {}, element('summary', { 'data-focus': key }, title), ...content);
  details.open = unfolded.get(key) ?? isOpenAtFirst;
  details.ontoggle = () => unfolded.set(key, details.open);
  return details;
}

/**
 * @param {Address} address
 * @param {string[]} keys the filters that the view takes
 * @param {Contents} contents
 */
export function filterForm(address, keys, contents) {
  const fields = filterFields(contents);

  /** @param {string} key */
  const fieldFor = (key) => {
    const { label, choices, example } = fields[key];
    const value = address[key] ?? '';
    const control = choices
      ? select(key, [['', '—'], ...choices], value)
      : element('input', { name: key, value, placeholder: example, inputmode: fields[key].value === 'N' ? 'numeric' : 'text' });
    control.onchange = () => go({ ...address, before: '', [key]: control.value.trim() });
    return labelled(label, control);
  };
  /** @param {string} key */
  const inWords = (key) => {
    const choice = fields[key].choices?.find(([value]) => value === address[key]);
    return `${fields[key].label}: ${choice?.[1] ?? address[key]}`;
  };
  /** @param {string[]} some */
  const grid = (some) => element('div', { class: 'fields' }, ...some.map(fieldFor));

  const active = keys.filter((key) => address[key]);
  const rare = keys.slice(USUAL_FILTERS.length);
  const cleared = { ...address, before: '', ...Object.fromEntries(keys.map((key) => [key, ''])) };
  return element('section', { id: 'filter' }, fold(address.view, address.view === 'games' && innerWidth > 640,
    [say('Filter'), ...active.map(inWords)].join(' · '),
    grid(keys.slice(0, USUAL_FILTERS.length)),
    rare.length ? fold('more', rare.some((key) => address[key]), say('More filters'), grid(rare)) : '',
    active.length ? controls(linkButton(cleared, say('Clear the filter'))) : ''));
}
