// The form that narrows the games of a view. Its fields have the names of the commands' filters.
import { currentAddress, go, linkButton } from './address.js';
import { controls, element, labelled, select } from './dom.js';
import { playerName, resultChoices } from './names.js';
import { data, say, sayAs } from './words.js';

export const SCOPE_FILTERS = ['event', 'since', 'until'];
export const USUAL_FILTERS = ['player', 'outcome', 'opponent', 'result', 'event', 'graded'];
export const ALL_FILTERS = [...new Set([...USUAL_FILTERS, ...Object.keys(data.filters ?? {})])];

/** @type {(key: string) => FilterField} */
const fieldOf = (key) => /** @type {Record<string, FilterField>} */ (data.filters)[key];

/**
 * Nothing for a field that is typed in.
 * @type {(key: string, contents: Contents) => [string, string][] | undefined}
 */
function choicesOf(key, contents) {
  /** @type {(names: string[]) => [string, string][]} */
  const each = (names) => names.map((name) => [name, name]);
  /** @type {Record<string, [string, string][]>} */
  const choices = {
    PLAYER: contents.players.map((name) => [name, playerName(name)]),
    EVENT: each(contents.events),
    RESULT: resultChoices(),
    'won|drawn|lost': [['won', sayAs('games that were', 'won')], ['drawn', sayAs('games that were', 'drawn')], ['lost', sayAs('games that were', 'lost')]],
    'yes|no': [['yes', say('yes')], ['no', say('no')]],
    '': [['true', say('yes')]],
  };
  const { value } = fieldOf(key);
  return choices[value] ?? (value.includes('|') ? each(value.split('|')) : undefined);
}

/** It stays on the page from one step of its view to the next, so that nothing is lost while it is being typed in. */
export class FilterForm {
  /**
   * @param {string[]} keys the filters that the view takes
   * @param {Address} address
   * @param {Contents} contents
   */
  constructor(keys, address, contents) {
    this.view = address.view;
    this.controls = new Map(keys.map((key) => [key, this.controlFor(key, contents)]));
    const fields = [...this.controls].map(([key, control]) => labelled(fieldOf(key).label, control));
    const rare = fields.splice(USUAL_FILTERS.length);
    this.summary = element('summary', {});
    this.clearing = controls();
    const more = element('details', {}, element('summary', {}, say('More filters')), element('div', { class: 'fields' }, ...rare));
    more.open = keys.slice(USUAL_FILTERS.length).some((key) => address[key]);
    const all = element('details', {}, this.summary, element('div', { class: 'fields' }, ...fields), rare.length ? more : '', this.clearing);
    all.open = address.view === 'games' && innerWidth > 640;
    this.root = element('section', { id: 'filter' }, all);
  }

  /** @type {(key: string, contents: Contents) => HTMLInputElement | HTMLSelectElement} */
  controlFor(key, contents) {
    const { example, value } = fieldOf(key);
    const control = choicesOf(key, contents)
      ? select(key, [], '')
      : element('input', { name: key, placeholder: example, inputmode: value === 'N' ? 'numeric' : 'text' });
    control.onchange = () => go({ view: this.view, ...currentAddress(), offset: '', [key]: control.value.trim() });
    return control;
  }

  /**
   * @param {Address} address
   * @param {Contents} contents
   */
  update(address, contents) {
    const inWords = [];
    for (const [key, control] of this.controls) {
      const value = address[key] ?? '';
      const choices = choicesOf(key, contents);
      if (value) inWords.push(`${fieldOf(key).label}: ${new Map(choices).get(value) ?? value}`);
      const isBeingTyped = !choices && control === document.activeElement && control.value.trim() !== control.dataset.shown;
      if (choices) control.replaceChildren(...select(key, [['', '—'], ...choices], value).options);
      if (!isBeingTyped) control.value = value;
      control.dataset.shown = value;
    }
    this.summary.textContent = [say('Filter'), ...inWords].join(' · ');
    const cleared = { ...address, offset: '', ...Object.fromEntries([...this.controls.keys()].map((key) => [key, ''])) };
    this.clearing.replaceChildren(inWords.length ? linkButton(cleared, say('Clear the filter')) : '');
  }
}
