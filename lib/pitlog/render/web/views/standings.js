// The table of a tournament, and the ratings.
import { link, playerLink, scopeOf } from '../address.js';
import { bar, card, element, reasonOf, remark, table, twoLines } from '../dom.js';
import { gameTitle } from '../names.js';
import { source } from '../source.js';
import { data, number, say, signed } from '../words.js';
import { reportCard } from './report.js';

const MOST_GAMES_SHOWN_SINGLY = 4;

/** @type {(points: number | null) => string} */
export function pointsText(points) {
  if (points === null) return '';
  if (Number.isInteger(points)) return number(points);
  if (!Number.isInteger(2 * points)) return number(points, 2);
  return `${points < 1 ? '' : number(Math.floor(points))}½`;
}

export const tieBreakRemark = () => remark(say('Ties go by the direct encounter, then Sonneborn-Berger, then the seed difference.'));

/** @type {(address: Address, player: Standing, other: Standing) => Content} */
function crossCell(address, player, other) {
  if (player === other) return '×';
  const met = player.opponents.find((each) => each.name === other.name);
  if (!met) return '·';
  const singly = () => ['1 '.repeat(met.wins), '½ '.repeat(met.draws), '0 '.repeat(met.losses)].join('').trim();
  const text = met.games > MOST_GAMES_SHOWN_SINGLY ? `${pointsText(met.points)}/${number(met.games)}` : singly();
  const cell = link({ view: 'games', ...scopeOf(address), player: player.name, opponent: other.name }, text);
  cell.className = `cell ${['behind', 'level', 'ahead'][Math.sign(met.wins - met.losses) + 1]}`;
  cell.setAttribute('aria-label', `${say('{0} against {1}', player.name, other.name)}: ${text}`);
  return cell;
}

/** @type {(address: Address, answer: Standings) => HTMLElement} */
function standingsCard(address, { standings, unfinished, total }) {
  if (standings.length === 0) return card('standings', say('Standings'), remark(say('No finished games between two named players.')));
  /** @typedef {[string, (row: Standing) => Content]} Column */
  /** @type {Column[]} */
  const columns = [[say('points'), (row) => element('b', {}, pointsText(row.points))], [say('games'), (row) => number(row.games)]];
  // The grid's columns go by the numbers of the rows, which are not the places once one is shared.
  if (standings.some((row, index) => row.place !== index + 1)) columns.unshift([say('place'), (row) => String(row.place)]);
  if (standings.some((row) => row.opponents.length > 0)) {
    standings.forEach((other, index) => columns.push([String(index + 1), (row) => crossCell(address, row, other)]));
  }
  if (standings.some((row) => row.direct_encounter !== null)) columns.push([say('direct'), (row) => pointsText(row.direct_encounter)]);
  columns.push([say('Sonneborn-Berger'), (row) => number(row.sonneborn_berger, 2)]);
  if (standings.some((row) => row.seed_difference !== 0)) columns.push([say('seeds'), (row) => signed(row.seed_difference)]);

  const rows = standings.map((row, index) => [
    element('span', { class: 'numbered' }, element('span', {}, String(index + 1)), playerLink(address, row.name)),
    ...columns.map(([, cell]) => cell(row))]);
  return card('standings', say('Standings'), table(say('Standings'), [say('player'), ...columns.map(([name]) => name)], rows),
    tieBreakRemark(),
    unfinished ? remark(say('Unfinished games, which are not counted: {0}.', number(unfinished))) : '',
    total > standings.length ? remark(say('The first {0} of {1} players are shown.', standings.length, number(total))) : '');
}

/** @type {(address: Address, answer: Ratings) => Content} */
function ratingsCard(address, { players, groups, total }) {
  if (players.length === 0) return '';
  const ends = players.flatMap((player) => (player.rating === null ? [] : [player.low ?? player.rating, player.high ?? player.rating]));
  const least = Math.min(...ends);
  const most = Math.max(...ends);
  const hasSeveralGames = players.some((player) => player.game !== players[0].game);
  /** @type {Record<string, string>} */
  const flags = { 'only wins': say('only wins'), 'only losses': say('only losses'), 'one-sided': say('one-sided'), 'too few games': say('too few games') };
  const rows = players.map((player) => {
    /** @type {(note: string) => Content} */
    const who = (note) => twoLines(playerLink(address, player.name), [hasSeveralGames ? gameTitle(player.game) : '', note].filter(Boolean).join(', '));
    if (player.rating === null) return [who(flags[player.flag]), '', '', number(player.games)];
    const { rating, low, high } = player;
    return [
      who(groups > 1 ? say('group {0}', player.group) : ''),
      twoLines(element('b', {}, rating.toFixed(0)), player.change === undefined ? '' : signed(Math.round(player.change) || 0)),
      low === null || high === null ? '' : twoLines(bar(['', low - least], ['reach', rating - low], ['amount', (most - least) / 40], ['reach', high - rating], ['', most - high]),
        `${low.toFixed(0)}–${high.toFixed(0)}`),
      number(player.games)];
  });
  return card('ratings', say('Ratings'), table(say('Ratings'), [say('player'), say('rating'), say('95% interval'), say('games')], rows),
    players.some((player) => 'change' in player) ? remark(say('Under a rating is its change since {0}.', data.report?.change_since ?? '')) : '',
    groups > 1 ? remark(say('Ratings of different groups cannot be compared: no chain of games has points going both ways between them.')) : '',
    total > players.length ? remark(say('The first {0} of {1} players are shown.', players.length, number(total))) : '');
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function standingsView({ address, query, contents }) {
  const ratings = source().ratings(query)
    .then((answer) => ratingsCard(address, answer), (error) => card('ratings', say('Ratings'), remark(reasonOf(error))));
  return [standingsCard(address, await source().standings(query)), await ratings, data.live && contents.games > 0 ? reportCard(query) : ''];
}
