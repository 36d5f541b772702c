// One player: the record, by side, by opponent and by month, and the latest games.
import { link, linkButton, playerLink, scopeOf } from '../address.js';
import { bar, card, controls, element, remark, table, tiles, twoLines } from '../dom.js';
import { source } from '../source.js';
import { data, interval, number, percent, say, sayAs, wonDrawnLost } from '../words.js';
import { latestGamesCard } from './games.js';
import { pointsText } from './standings.js';

/** @type {(results: Results) => Content[]} */
const resultCells = (results) => [
  twoLines(bar(['won', results.wins], ['drawn', results.draws], ['lost', results.losses]), wonDrawnLost(results.wins, results.draws, results.losses)),
  twoLines(percent(results.score_share), interval(results))];

/** @type {(title: string, first: string, rows: Content[][], ...more: string[]) => HTMLElement} */
const resultsTable = (title, first, rows, ...more) =>
  table(title, [first, say('games'), say('won, drawn, lost'), twoLines(say('score'), '95%'), ...more], rows);

/** @type {(player: Player, standings: Standing[], everyones: Rating[]) => [string, string][]} */
function figuresOf(player, standings, everyones) {
  const standing = standings.find((each) => each.name === player.name);
  const ratings = everyones.filter((each) => each.name === player.name);
  /** @type {[string, string][]} */
  const figures = [[say('games'), number(player.games)]];
  if (standing) figures.push([say('place'), String(standing.place)], [say('points'), pointsText(standing.points)]);
  if (player.score_share !== null) figures.push([sayAs('as a share', 'score'), percent(player.score_share)]);
  for (const rating of ratings) {
    const label = ratings.length > 1 ? `${say('rating')}, ${rating.game}` : say('rating');
    if (rating.rating !== null) figures.push([label, `${rating.rating.toFixed(0)} (${rating.low.toFixed(0)}–${rating.high.toFixed(0)})`]);
  }
  if (player.accuracy !== null) figures.push([say('best moves, of {0} proved', number(player.graded_plies)), percent(player.accuracy)]);
  return figures;
}

/** @type {(address: Address, player: Player) => Content} */
function opponentsCard(address, player) {
  const rows = player.opponents.map((met) => [
    playerLink(address, met.name),
    link({ view: 'games', ...scopeOf(address), player: player.name, opponent: met.name }, number(met.games)),
    ...resultCells(met)]);
  return rows.length ? card('opponents', say('Head to head'), resultsTable(say('Head to head'), say('Opponent'), rows)) : '';
}

/** @type {(player: Player) => Content} */
function monthsCard({ months }) {
  const isRated = months.some((month) => month.rating !== undefined);
  const rows = months.map((month) => [month.month, number(month.games), ...resultCells(month), ...(isRated ? [month.rating?.toFixed(0) ?? ''] : [])]);
  return rows.length ? card('months', say('By month'), resultsTable(say('By month'), say('month'), rows, ...(isRated ? [say('rating')] : []))) : '';
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function playerView({ address, query }) {
  const name = address.player ?? '';
  const own = { ...query, player: name };
  const [{ players }, { standings }, ratings, games] = await Promise.all([
    source().players(own),
    source().standings(query),
    source().ratings(query).then((answer) => answer.players, () => []),  // the players may be too many to rate
    latestGamesCard(own, say('Latest games'))]);
  const player = players.find((each) => each.name === name);
  if (!player) return [card('player', name, remark(say('There is no record of this player here.'))), games];
  const sides = [[say('as South'), number(player.as_south.games), ...resultCells(player.as_south)],
    [say('as North'), number(player.as_north.games), ...resultCells(player.as_north)]];
  const openings = controls(
    linkButton({ view: 'openings', ...scopeOf(address), south: name }, say('Openings as South')),
    linkButton({ view: 'openings', ...scopeOf(address), north: name }, say('Openings as North')));
  return [
    card('player', name, tiles(figuresOf(player, standings, ratings)), resultsTable(name, say('side'), sides), data.live ? openings : ''),
    element('div', { class: 'columns' }, opponentsCard(address, player), monthsCard(player)),
    games];
}
