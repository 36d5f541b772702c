// A tournament: pairing each round, printing it, taking its results, and the table by rounds.
import { go, link, linkButton, playerLink, refresh } from '../address.js';
import { button, card, controls, element, labelled, reasonOf, remark, select, table, tick } from '../dom.js';
import { actionButton, changeForm, textInput } from '../forms.js';
import { nameOf, playerName, resultChoices, rulesInWords } from '../names.js';
import { rulesField } from '../rules_field.js';
import { ask, change } from '../server.js';
import { source } from '../source.js';
import { watch } from '../watch.js';
import { capitalised, number, say, today } from '../words.js';
import { pointsText, tieBreakRemark } from './standings.js';

/** @typedef {Listed & {termination: string | null}} Paired */

const MOST_NAMES_TO_TICK = 200;

/** @type {(game: Paired) => number} */
const roundOf = (game) => parseInt(game.round ?? '', 10) || 0;
/** @type {(game: Paired) => boolean} */
const awaitsResult = (game) => game.result === '*' && game.termination !== 'double forfeit';

/**
 * @param {string[]} names in the order of their strength
 * @param {(name: string) => boolean} isPresent
 * @param {string} system
 */
function presenceFields(names, isPresent, system) {
  const ticks = names.slice(0, MOST_NAMES_TO_TICK).map((name, index) => tick('checkbox', `present-${index}`, name, isPresent(name), playerName(name)));
  const more = labelled(names.length ? say('More players, one on each line') : say('The players, one on each line'), element('textarea', { name: 'players', rows: '3' }));
  more.className = 'whole';
  return [
    ticks.length ? element('fieldset', { class: 'whole ticks' }, element('legend', {}, say('Who is here')), ...ticks) : '', more,
    labelled(say('System'), select('system', [['swiss', say('Swiss')], ['round-robin', say('everyone plays everyone')]], system))];
}

/** @type {(fields: Content[], round: number, known: Address) => HTMLElement} */
function pairingForm(fields, round, known) {
  /** @type {(values: Record<string, string>) => Promise<Outcome>} */
  const send = (values) => {
    const ticked = Object.keys(values).filter((name) => name.startsWith('present-'));
    const rest = Object.fromEntries(Object.entries(values).filter(([name]) => !ticked.includes(name)));
    const players = [...ticked.map((name) => values[name]), values.players].join('\n');
    return change('/page/pair', { ...known, ...rest, players, round: String(round), date: today() });
  };
  return changeForm(fields, say('Pair round {0}', round), send, ({ event = '' }) => {
    go({ view: 'tournament', event, round: String(round) });
    return '';
  });
}

/** @type {(visit: Visit) => Promise<Content[]>} */
async function choiceOfTournament({ address, contents }) {
  const rated = await source().ratings({}).then(({ players }) => players.map(({ name }) => name), () => []);
  const names = [...new Set([...rated, ...contents.players])].filter((name) => playerName(name) === name);
  const fields = [labelled(say('Name of the tournament'), textInput('event')), rulesField(contents, address.rules), ...presenceFields(names, () => false, 'swiss')];
  const events = contents.events.map((event) => element('li', {}, link({ view: 'tournament', event }, event)));
  return [
    events.length ? card('events', say('Events'), element('ul', { class: 'rows' }, ...events)) : '',
    card('new-tournament', say('New tournament'), pairingForm(fields, 1, {}))];
}

/**
 * A forfeit is sent as the result that a sheet would have.
 * @type {(game: Paired) => HTMLElement}
 */
function resultChooser(game) {
  /** @type {[string, string][]} */
  const forfeits = [['+/-', say('{0} did not come', nameOf(game, 'north'))], ['-/+', say('{0} did not come', nameOf(game, 'south'))], ['0-0', say('neither came')]];
  const asForfeit = game.termination?.endsWith('forfeit') ? { '1-0': '+/-', '0-1': '-/+', '*': '0-0' }[game.result] : undefined;
  const chooser = select(`result-${game.id}`, [['*', say('no result yet')], ...resultChoices(game).slice(0, -1), ...forfeits], asForfeit ?? game.result);
  const trouble = element('span', { class: 'refusal', role: 'status' });
  chooser.setAttribute('aria-label', `${say('Result')}: ${nameOf(game, 'south')} — ${nameOf(game, 'north')}`);
  chooser.onchange = () => change('/page/correct', { game: String(game.id), result: chooser.value, score: '', termination: '' }).then(refresh, (error) => {
    chooser.value = asForfeit ?? game.result;
    trouble.textContent = capitalised(reasonOf(error));
  });
  return element('span', { class: 'action' }, chooser, trouble);
}

/** @type {(game: Paired, index: number) => HTMLElement} */
function boardOf(game, index) {
  if (!game.south || !game.north) {
    return element('li', {}, element('b', {}), element('div', { class: 'who' }, say('{0} has a bye', playerName(game.south ?? game.north ?? ''))));
  }
  const id = String(game.id);
  const play = actionButton(game.length ? say('Go on playing') : say('Play it here'), () => change('/page/take-up', { game: id }).then(() => go({ view: 'play', id })));
  const result = game.result === '*' ? '' : game.result.replaceAll('1/2', '½');
  return element('li', {}, element('b', {}, String(index + 1)),
    element('div', { class: 'who' }, link({ view: 'game', rules: game.rules, id }, `${nameOf(game, 'south')} — ${nameOf(game, 'north')}`)),
    element('span', { class: game.length && result ? 'result' : 'result on-paper' }, result),
    controls(game.length === 0 ? resultChooser(game) : '', game.result === '*' && !game.termination ? play : ''));
}

/** @type {(event: string, games: Paired[], rounds: number[], shown: number) => HTMLElement} */
function roundCard(event, games, rounds, shown) {
  const boards = games.filter((game) => roundOf(game) === shown);
  const steps = rounds.map((round) => {
    const step = link({ view: 'tournament', event, round: String(round) }, round ? String(round) : '?');
    if (round === shown) step.setAttribute('aria-current', 'step');
    return step;
  });
  return card('round', shown ? say('{0}, round {1}', event, shown) : event,
    element('div', { class: 'controls trail' }, ...steps, button(say('Print'), () => print())),
    element('ol', { class: 'rows boards' }, ...boards.map(boardOf)),
    remark(say('The first named moves first.'), ' ', boards.length ? rulesInWords(boards[0].rules) : ''));
}

/** @type {(seat: RoundSeat, standings: Standing[]) => HTMLElement} */
function roundCell({ game, side, opponent, points }, standings) {
  const against = opponent === null ? '—' : `${standings.findIndex(({ name }) => name === opponent) + 1}${side === 'south' ? '○' : '●'}`;
  const cell = link({ view: 'game', id: String(game) }, element('b', {}, points === null ? '·' : pointsText(points)), element('small', {}, against));
  cell.className = `cell ${points === null ? '' : ['behind', 'level', 'ahead'][2 * points]}`;
  return cell;
}

/** @type {(event: string, standings: Standing[], rounds: number[]) => HTMLElement} */
function tableCard(event, standings, rounds) {
  const hasSharedPlace = standings.some((row, index) => row.place !== index + 1);
  const rows = standings.map((row, index) => [
    element('span', { class: 'numbered' }, element('span', {}, String(index + 1)), playerLink({ event }, row.name)),
    ...(hasSharedPlace ? [String(row.place)] : []),
    element('b', {}, pointsText(row.points)),
    ...rounds.map((round) => element('div', {}, ...(row.rounds ?? []).filter((seat) => (seat.round ?? 0) === round).map((seat) => roundCell(seat, standings)))),
    pointsText(row.buchholz), number(row.sonneborn_berger, 2)]);
  const head = [say('player'), ...(hasSharedPlace ? [say('place')] : []), say('points'), ...rounds.map((round) => String(round || '?')), say('Buchholz'), say('Sonneborn-Berger')];
  return card('standings', say('Standings'), table(say('Standings'), head, rows),
    remark(say("Under a round's points is the opponent's number, with ○ if the player moved first and ● if second. A dash is a bye.")), tieBreakRemark(),
    controls(linkButton({ view: 'standings', event }, say('Cross table and ratings'))));
}

/** @type {(event: string, games: Paired[], standings: Standing[], last: number) => Promise<HTMLElement>} */
async function nextRoundCard(event, games, standings, last) {
  /** @type {NextRound} */
  const next = await ask('/api/stats/pairings', { event }).catch((error) => ({ round: last + 1, system: 'round-robin', pairings: [], obstacle: reasonOf(error) }));
  const open = games.filter(awaitsResult).length;
  if (open > 0 && next.system === 'swiss') return card('next-round', say('Next round'), remark(say('It is paired once every result is in. Still to come: {0}.', open)));
  const present = new Set(next.pairings.flatMap(({ south, north }) => [south, north]));
  const fields = presenceFields(standings.map(({ name }) => name), (name) => next.system !== 'swiss' || present.has(name), next.system);
  return card('next-round', say('Next round'), remark(capitalised(next.obstacle ?? '')), pairingForm(fields, next.round, { event }));
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function tournamentView(visit) {
  const { event, round } = visit.address;
  if (!event) return choiceOfTournament(visit);
  /** @type {() => Promise<{total: number, games: Paired[]}>} */
  const look = () => source().games({ event, sort: 'id' }).then((list) => /** @type {{total: number, games: Paired[]}} */ (list));
  const [list, { standings }] = await Promise.all([look(), source().standings({ event, 'by-round': 'true' })]);
  const { games, total } = list;
  if (total > games.length) throw new Error(say('This event has more than {0} games, which is too many for this page.', number(games.length)));
  watch(look, list, visit.signal);
  const rounds = [...new Set(games.map(roundOf))].sort((a, b) => a - b);
  const last = rounds.at(-1) ?? 0;
  const shown = rounds.includes(Number(round)) ? Number(round) : last;
  return [roundCard(event, games, rounds, shown), tableCard(event, standings, rounds), await nextRoundCard(event, games, standings, last)];
}
