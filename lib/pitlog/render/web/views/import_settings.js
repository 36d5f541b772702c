// The controls that settle how a file is read. Each appears when the file has a use for it.
import { element, labelled, select, table } from '../dom.js';
import { textInput } from '../forms.js';
import { rulesChoices } from '../rules_field.js';
import { say } from '../words.js';

/** @type {(contents: Contents) => Record<string, [string, [string, string][]?]>} */
const plainSettings = (contents) => ({
  rules: [say('Rules of games that name none'), [['auto', say('work them out from the moves')], ...rulesChoices(contents)]],
  'date-order': [say('Dates such as 03/04/2026'), [['dmy', say('day, month, year')], ['mdy', say('month, day, year')]]],
  encoding: [say('Alphabet of an old file'), [['windows-1251', say('Cyrillic')], ['windows-1252', say('Western European')], ['windows-1250', say('Central European')]]],
  notation: [say('Numbers of the pits, for each side'), [['pits', '1…6, 1…6'], ['zero', '0…5, 0…5'], ['ring', '1…6, 8…13'], ['ring0', '0…5, 7…12'],
    ['flat', '1…6, 7…12'], ['flat0', '0…5, 6…11'], ['columns', '1…6, 6…1'], ['reversed', '6…1, 6…1'], ['letters', 'A…F, a…f']]],
  first: [say('Who moves first'), [['north', say('North')], ['auto', say('each game shows it')]]],
  from: [say('A line of the file has'), [['text', say('a whole game')], ['plies', say('one move')]]],
  results: [say("The file's words for a win, a loss and a draw")],
});

/** @type {() => [string, string][]} */
const columnRoles = () => [['south', say('Moves first')], ['north', say('Moves second')], ['result', say('Result')], ['score', say('Score')],
  ['moves', say('Moves')], ['move', say('One move')], ['date', say('Date')], ['event', say('Event')], ['round', say('Round')]];

export class ImportSettings {
  /**
   * @param {Contents} contents
   * @param {() => void} changed
   */
  constructor(contents, changed) {
    this.plain = plainSettings(contents);
    this.root = element('div', { hidden: '' });
    this.root.onchange = changed;
  }

  reset() {
    this.root.replaceChildren();
  }

  /** @returns {Address} */
  values() {
    const all = /** @type {NodeListOf<HTMLInputElement>} */ (this.root.querySelectorAll('input, select'));
    return Object.fromEntries([...all].map(({ name, value }) => [name, value.trim()]));
  }

  /**
   * The server's advice names the setting that would help, as its flag.
   * @param {Preview} preview
   * @param {Outcome} outcome
   */
  show({ sheets, rows: [header = [], ...rows] }, outcome) {
    const values = this.values();
    const advice = JSON.stringify(outcome.faults ?? []);
    /** @type {(name: string, label: string, choices?: [string, string][]) => HTMLElement} */
    const field = (name, label, choices) => labelled(label, choices
      ? select(name, [['', name.startsWith('column-') ? '—' : say('as the file says')], ...choices], values[name] ?? '')
      : textInput(name, values[name], { placeholder: '1,2,0' }));
    /** @type {(names: string[]) => [string, string][]} */
    const each = (names) => names.filter(Boolean).map((name) => [name, name]);

    const fields = Object.entries(this.plain).filter(([name]) => name === 'rules' || values[name] || advice.includes(`--${name}`))
      .map(([name, [label, choices]]) => field(name, label, choices));
    if (sheets.length > 1) fields.unshift(field('sheet', say('Sheet of the workbook'), each(sheets)));
    const columns = element('details', {}, element('summary', {}, say('Say what the columns are')),
      element('div', { class: 'fields roles' }, ...columnRoles().map(([role, label]) => field(`column-${role}`, label, each(header)))));
    columns.open = /--(column|from)/.test(advice) || columnRoles().some(([role]) => values[`column-${role}`]);
    const tableParts = header.length ? [element('div', { class: 'preview' }, table(say('The start of the file'), header, rows)), columns] : [];
    this.root.replaceChildren(element('div', { class: 'fields' }, ...fields), ...tableParts);
    this.root.hidden = false;
  }
}
