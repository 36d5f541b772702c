// Saves the report of the games in view, as one file that can be sent to parents.
import { withoutBlanks } from '../address.js';
import { card, element, labelled, remark, tick } from '../dom.js';
import { changeForm, textInput } from '../forms.js';
import { ask } from '../server.js';
import { say } from '../words.js';

/** @type {(query: Address, values: Record<string, string>) => Promise<Outcome>} */
async function saveReport(query, values) {
  const { html } = await ask('/page/report', withoutBlanks({ ...query, ...values }));
  element('a', { href: URL.createObjectURL(new Blob([html], { type: 'text/html' })), download: 'report.html' }).click();
  return {};
}

/** @type {(query: Address) => HTMLElement} */
export function reportCard(query) {
  const fields = [
    labelled(say('Change of the ratings since'), textInput('change-since', '', { placeholder: query.since ?? say('the last month') })),
    tick('checkbox', 'short-names', 'true', true, say('Shorten the names, as in Ann S.')),
  ];
  const form = changeForm(fields, say('Save the report'), (values) => saveReport(query, values), () => remark(say('It is among your downloads, as report.html.')));
  return card('report', say('A report for parents'), remark(say('One file with these standings, the ratings and the games. It opens in any browser.')), form);
}
