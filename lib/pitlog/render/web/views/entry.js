// Enters a game that was played elsewhere, or only its result; and corrects a stored one.
import { link, redirect, withoutBlanks } from '../address.js';
import { card, element, labelled, remark, select } from '../dom.js';
import { changeForm, knownNames, rulesChoices, textInput } from '../forms.js';
import { change } from '../server.js';
import { source } from '../source.js';
import { reasonsToStop, resultChoices, say } from '../words.js';

/** @typedef {Partial<Record<'rules' | Side | 'result' | 'score' | 'termination' | 'date' | 'event' | 'round' | 'moves', string>>} Parts */

/** @type {(parts: Parts, contents: Contents) => HTMLElement[]} */
function gameFields(parts, contents) {
  const moves = labelled(say('Moves, if they were written down'), element('textarea', { name: 'moves', rows: '2', placeholder: '3 6 1 5' }, parts.moves ?? ''));
  moves.className = 'whole';
  return [
    labelled(say('South, who begins'), textInput('south', parts.south, { list: 'players' })),
    labelled(say('North'), textInput('north', parts.north, { list: 'players' })),
    labelled(say('Result'), select('result', [['', say('by the score or the moves')], ...resultChoices()], parts.result ?? '')),
    labelled(say('Score, South first'), textInput('score', parts.score, { placeholder: '28-20' })),
    labelled(say('Rules'), select('rules', rulesChoices(contents), parts.rules ?? rulesChoices(contents)[0][0])),
    labelled(say('Date'), textInput('date', parts.date, { placeholder: '2026-03-14' })),
    labelled(say('Event'), textInput('event', parts.event, { list: 'events' })),
    labelled(say('Round'), textInput('round', parts.round)),
    labelled(say('If it ended early'), select('termination', [['', '—'], ...reasonsToStop()], parts.termination ?? '')),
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
  const today = new Date().toLocaleDateString('sv');  // Sweden writes 2026-03-14
  const fields = gameFields({ rules: address.rules, date: today }, contents);
  const form = changeForm(fields, say('Save'), (values) => change('/page/enter', withoutBlanks(values)), ({ game }, filled) => {
    for (const name of ['south', 'north', 'result', 'score', 'termination', 'moves']) {
      Object.assign(filled.elements.namedItem(name) ?? {}, { value: '' });
    }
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
    // Only what was changed, so that others' corrections stay, and what follows from new moves is worked out anew.
    const changed = Object.entries(values).filter(([name, value]) => value !== stored[name]);
    const outcome = await change('/page/correct', { ...Object.fromEntries(changed), game: String(game.id) });
    stored = values;
    return outcome;
  };
  const viewer = { view: 'game', rules: address.rules, id: String(game.id) };
  const form = changeForm(gameFields(stored, contents), say('Save'), send, ({ faults = [] }) => {
    if (faults.length === 0) redirect(viewer);
    return savedAs(game.id);
  });
  return [card('correction', say('Correct game {0}', game.id), form, remark(link(viewer, say('Back to the game'))), knownNames(contents))];
}
