// Begins a game, or goes on with one that was left.
import { go, withoutBlanks } from '../address.js';
import { card, element, labelled, select } from '../dom.js';
import { changeForm, knownNames, textInput } from '../forms.js';
import { computerLevels } from '../names.js';
import { rulesField } from '../rules_field.js';
import { ask, change } from '../server.js';
import { followNextGame, watch } from '../watch.js';
import { say } from '../words.js';
import { gameItem } from './games.js';

/** @type {(side: Side, title: string) => HTMLElement} */
function seatFields(side, title) {
  const who = select(`${side}-computer`, [['', say('a person')], ...computerLevels()], '');
  const name = textInput(side, '', { list: 'players' });
  who.onchange = () => { name.disabled = who.value !== ''; };
  return element('fieldset', {}, element('legend', {}, title), labelled(say('Who plays'), who), labelled(say('Name'), name));
}

/**
 * An empty name is sent, for the server to ask about.
 * @type {(values: Record<string, string>, key: string) => Promise<Outcome>}
 */
async function start(values, key) {
  const names = Object.fromEntries(Object.entries(values).filter(([name]) => name === 'south' || name === 'north'));
  return { game: (await change('/page/start', { ...withoutBlanks(values), ...names, seed: key })).id };
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function newGameView({ address, contents, signal }) {
  /** @type {() => Promise<Heading[]>} */
  const look = () => ask('/page/unfinished');
  const unfinished = await look();
  watch(async () => (await look()).map(({ id }) => id), unfinished.map(({ id }) => id), signal);
  followNextGame(signal);
  const fields = [
    seatFields('south', say('Moves first')),
    seatFields('north', say('Moves second')),
    rulesField(contents, address.rules),
    labelled(say('Event'), textInput('event', '', { list: 'events' })),
  ];
  const form = changeForm(fields, say('Start the game'), start, ({ game }) => {
    go({ view: 'play', id: String(game) });
    return '';
  });
  const items = unfinished.map((game) => gameItem(game, { view: 'play', id: String(game.id) }));
  return [
    items.length ? card('unfinished', say('Go on playing'), element('ol', { class: 'games' }, ...items)) : '',
    card('new-game', say('New game'), form, knownNames(contents))];
}
