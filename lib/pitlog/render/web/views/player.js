// One player: the record, by side, by opponent and by month, and the latest games.
import { link, linkButton, playerLink, redirect, scopeOf } from '../address.js';
import { askFirst } from '../dialog.js';
import { bar, card, controls, element, labelled, remark, table, tiles, twoLines } from '../dom.js';
import { changeForm, knownNames, textInput } from '../forms.js';
import { gameTitle, playerName } from '../names.js';
import { ask, change, mayChange } from '../server.js';
import { source } from '../source.js';
import { data, interval, number, percent, say, sayAs } from '../words.js';
import { latestGamesCard, listOfSome } from './games.js';
import { mistakesCards } from './mistakes.js';
import { pointsText } from './standings.js';

/** @type {(games: Address, text: string, count: number) => Content} */
const linkIfAny = (games, text, count) => (count ? link({ view: 'games', ...games }, text) : text);

/**
 * Each count leads to its games. `games` selects them all; without it, nothing is a link.
 * @type {(results: Results, games?: Address) => Content[]}
 */
function resultCells(results, games) {
  /** @type {(outcome: string, sign: string, count: number) => Content} */
  const counted = (outcome, sign, count) => linkIfAny({ ...games, outcome }, sign + number(count), games ? count : 0);
  const counts = element('span', { class: 'counts' }, counted('won', '+', results.wins), ' ', counted('drawn', '=', results.draws), ' ', counted('lost', '−', results.losses));
  return [
    linkIfAny(games ?? {}, number(results.games), games ? results.games : 0),
    twoLines(bar(['won', results.wins], ['drawn', results.draws], ['lost', results.losses]), counts),
    twoLines(percent(results.score_share), interval(results))];
}

/** @type {(title: string, first: string, rows: Content[][], ...more: string[]) => HTMLElement} */
const resultsTable = (title, first, rows, ...more) =>
  table(title, [first, say('games'), say('won, drawn, lost'), twoLines(say('score'), '95%'), ...more], rows);

/** @type {(own: Address, player: Player, standings: Standing[], everyones: Rating[]) => [string, Content][]} */
function figuresOf(own, player, standings, everyones) {
  const standing = standings.find((each) => each.name === player.name);
  const ratings = everyones.filter((each) => each.name === player.name);
  /** @type {(outcome: string, count: number) => Content} */
  const counted = (outcome, count) => linkIfAny({ ...own, outcome }, number(count), count);
  /** @type {(text: string) => Content} */
  const inStandings = (text) => link({ view: 'standings', ...scopeOf(own) }, text);
  /** @type {[string, Content][]} */
  const figures = [[say('games'), counted('', player.games)]];
  if (standing) figures.push([say('place'), inStandings(String(standing.place))], [say('points'), inStandings(pointsText(standing.points))]);
  figures.push([say('wins'), counted('won', player.wins)], [say('draws'), counted('drawn', player.draws)], [say('losses'), counted('lost', player.losses)]);
  if (player.score_share !== null) figures.push([sayAs('as a share', 'score'), percent(player.score_share)]);
  for (const rating of ratings) {
    const label = ratings.length > 1 ? `${say('rating')}, ${gameTitle(rating.game)}` : say('rating');
    if (rating.rating === null) continue;
    const ends = rating.low === null ? '' : ` (${rating.low.toFixed(0)}–${rating.high?.toFixed(0)})`;
    figures.push([label, inStandings(rating.rating.toFixed(0) + ends)]);
  }
  if (player.accuracy !== null) figures.push([say('best moves, of {0} proved', number(player.graded_plies)), percent(player.accuracy)]);
  return figures;
}

/** @type {(own: Address, player: Player) => Content} */
function opponentsCard(own, player) {
  const rows = player.opponents.map((met) => [playerLink(own, met.name), ...resultCells(met, { ...own, opponent: met.name })]);
  return rows.length ? card('opponents', say('Head to head'), resultsTable(say('Head to head'), say('Opponent'), rows)) : '';
}

/** @type {(own: Address, player: Player) => Content} */
function monthsCard(own, { months }) {
  /** @type {(month: string) => Address | undefined} */
  const gamesOf = (month) => (data.live ? { ...own, since: own.since?.startsWith(month) ? own.since : month, until: own.until?.startsWith(month) ? own.until : month } : undefined);
  const isRated = months.some((month) => month.rating !== undefined);
  const rows = months.map((month) => [month.month, ...resultCells(month, gamesOf(month.month)), ...(isRated ? [month.rating?.toFixed(0) ?? ''] : [])]);
  return rows.length ? card('months', say('By month'), resultsTable(say('By month'), say('month'), rows, ...(isRated ? [say('rating')] : []))) : '';
}

/** @type {(from: string, contents: Contents) => HTMLElement} */
function renamingCard(from, contents) {
  const name = textInput('to', '', { list: 'players' });
  /** @type {(values: Record<string, string>) => Promise<Outcome>} */
  const send = async ({ to }) => {
    /** @type {{joins: boolean, meetings: SomeGames}} */
    const { joins, meetings } = await ask('/page/renaming', { from, to });
    if (joins) {
      const warning = meetings.total ? [remark(say('They have met, so these games would be of one player against the same.')), ...await listOfSome(meetings)] : [];
      const isSure = await askFirst(name, say('Are {0} and {1} one person?', from, to), [[say('Give all the games to {0}', to), true]], ...warning);
      if (!isSure) return {};
    }
    return change('/page/rename', { from, to });
  };
  const form = changeForm([labelled(say('New name, or the player to join'), name)], say('Rename'), send, ({ player }) => {
    if (player) redirect({ view: 'player', player });
    return '';
  });
  return card('rename', say('Rename or join'), form, knownNames(contents));
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function playerView({ address, query, contents }) {
  const name = address.player ?? '';
  const own = { ...query, player: name };
  const [{ players }, { standings }, ratings, games, mistakes] = await Promise.all([
    source().players(own),
    source().standings(query),
    source().ratings({ ...own, intervals: '0' }).then((answer) => answer.players, () => []),  // the results may be too one-sided
    latestGamesCard(own, say('Latest games')),
    source().mistakes(own)]);
  const player = players.find((each) => each.name === name);
  const renaming = mayChange() ? renamingCard(name, contents) : '';
  if (!player) return [card('player', playerName(name), remark(say('There is no record of this player here.'))), games];
  const sides = [[say('moving first'), ...resultCells(player.as_south, data.live && { ...own, south: name })],
    [say('moving second'), ...resultCells(player.as_north, data.live && { ...own, north: name })]];
  const openings = controls(
    linkButton({ view: 'openings', ...own }, say('Openings when moving first')),
    linkButton({ view: 'openings', ...own, side: 'north' }, say('Openings when moving second')));
  return [
    card('player', playerName(name), tiles(figuresOf(own, player, standings, ratings)), resultsTable(name, say('side'), sides), data.live ? openings : ''),
    element('div', { class: 'columns' }, opponentsCard(own, player), monthsCard(own, player)),
    ...(mistakes ? mistakesCards(own, mistakes) : []), games, renaming];
}
