// Enters a game that was played elsewhere, or only its result; and corrects a stored one.
import { link, redirect } from '../address.js';
import { card, element, labelled, remark, select } from '../dom.js';
import { changeForm, knownNames, textInput } from '../forms.js';
import { resultChoices } from '../names.js';
import { rulesField } from '../rules_field.js';
import { change } from '../server.js';
import { source } from '../source.js';
import { reasonsToStop, say, today } from '../words.js';

/** @typedef {Partial<Record<'rules' | Side | 'result' | 'score' | 'termination' | 'date' | 'event' | 'round' | 'moves', string>>} Parts */

/** @type {(parts: Parts, contents: Contents) => HTMLElement[]} */
function gameFields(parts, contents) {
  const moves = labelled(say('Moves, if they were written down'), element('textarea', { name: 'moves', rows: '2', placeholder: '3 6 1 5' }, parts.moves ?? ''));
  moves.className = 'whole';
  const south = textInput('south', parts.south, { list: 'players' });
  const north = textInput('north', parts.north, { list: 'players' });
  const result = select('result', [['', say('by the score or the moves')], ...resultChoices()], parts.result ?? '');
  const nameTheWinners = () => resultChoices({ south: south.value.trim(), north: north.value.trim() })
    .forEach(([, words], index) => { result.options[index + 1].text = words; });
  for (const each of [south, north]) each.oninput = nameTheWinners;
  result.onfocus = nameTheWinners;
  nameTheWinners();
  return [
    labelled(say('Moves first'), south),
    labelled(say('Moves second'), north),
    labelled(say('Result'), result),
    labelled(say('Score, in the same order'), textInput('score', parts.score, { placeholder: '28-20' })),
    labelled(say('Date'), textInput('date', parts.date, { placeholder: '2026-03-14' })),
    labelled(say('Event'), textInput('event', parts.event, { list: 'events' })),
    labelled(say('Round'), textInput('round', parts.round)),
    labelled(say('If it ended early'), select('termination', [['', '—'], ...reasonsToStop()], parts.termination ?? '')),
    rulesField(contents, parts.rules),
    moves,
  ];
}

/** @type {(id: number | undefined) => HTMLElement} */
const savedAs = (id) => element('p', {}, link({ view: 'game', id: String(id) }, say('Saved as game {0}.', String(id))));

/**
 * After a game is saved, the form keeps what the next one is likely to share.
 * @type {(visit: Visit) => HTMLElement}
 */
export function entryCard({ address, contents }) {
  const fields = gameFields({ rules: address.rules, date: today() }, contents);
  const form = changeForm(fields, say('Save'), (values, key) => change('/page/enter', { ...values, form: key }), ({ game }, filled) => {
    for (const name of ['south', 'north', 'result', 'score', 'termination', 'moves']) {
      Object.assign(filled.elements.namedItem(name) ?? {}, { value: '' });
    }
    filled.querySelector('[name=south]')?.dispatchEvent(new Event('input'));
    return savedAs(game);
  });
  return card('entry', say('Enter a result or a game'), form, knownNames(contents));
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function correctionView({ address, contents }) {
  const game = await source().game(address.id ?? '');
  const { rules, south, north, result, score, termination, date, event, round } = game;
  /** @type {Record<string, string>} */
  let stored = { rules, south, north, result, score, termination, date, event, round, moves: game.plies.slice(1).map((ply) => ply.move).join(' ') };
  /** @type {(values: Record<string, string>) => Promise<Outcome>} */
  const send = async (values) => {
    // Only what was changed, so that others' corrections stay. New moves or rules must agree with the outcome shown.
    const isReplayed = values.moves !== stored.moves || values.rules !== stored.rules;
    const isOutcome = (/** @type {string} */ name) => ['result', 'score', 'termination'].includes(name);
    const changed = Object.entries(values).filter(([name, value]) => value !== stored[name] || (isReplayed && isOutcome(name)));
    const outcome = await change('/page/correct', { ...Object.fromEntries(changed), game: String(game.id) });
    stored = values;
    return outcome;
  };
  const viewer = { view: 'game', rules: game.rules, id: String(game.id) };
  const form = changeForm(gameFields(stored, contents), say('Save'), send, ({ faults = [] }) => {
    if (faults.length === 0) redirect(viewer);
    return savedAs(game.id);
  });
  return [card('correction', say('Correct game {0}', game.id), form, remark(link(viewer, say('Back to the game'))), knownNames(contents))];
}
