// Lists of games, the latest first, or with `sort` the strongest players' first.
import { link, linkButton } from '../address.js';
import { card, controls, element, remark } from '../dom.js';
import { source } from '../source.js';
import { data, nameOf, number, say } from '../words.js';

const GAMES_IN_A_CARD = 10;
const GAMES_IN_A_VIEW = 50;

/** @type {(game: Listed) => (string | null)[]} */
export const detailsOf = (game) => [game.date, game.event, game.round && say('round {0}', game.round), game.rules].filter(Boolean);

/** @type {(game: Listed, side: Side) => string} */
function ratedName(game, side) {
  const rating = game[`${side}_rating`];
  return nameOf(game, side) + (rating ? ` (${rating})` : '');
}

/** @type {(game: Listed, address: Address) => HTMLElement} */
export function gameItem(game, address) {
  const details = [`#${game.id}`, ...detailsOf(game), game.length ? say('plies: {0}', game.length) : say('no moves')];
  if (game.graded) details.push(say('graded'));
  return element('li', {}, link(address,
    element('span', { class: 'who' }, `${ratedName(game, 'south')} — ${ratedName(game, 'north')}`),
    element('b', {}, game.result.replaceAll('1/2', '½')),
    element('small', {}, details.join(' · ')),
    element('small', {}, game.score)));
}

/** @type {(query: Address, list: GameList) => Content[]} */
function listOfGames(query, { total, games }) {
  const items = games.map((game) => gameItem(game, { view: 'game', rules: query.rules, id: String(game.id), ply: game.ply ? String(game.ply) : '' }));
  const { report } = data;
  const count = report && report.games.length < report.contents.games
    ? say('Games: {0}, among the last {1}, which are all that this report can show.', number(total), number(report.games.length))
    : say('Games: {0}.', number(total));
  return [remark(count), element('ol', { class: 'games' }, ...items)];
}

/** @type {(query: Address, title: string) => Promise<HTMLElement>} */
export async function latestGamesCard(query, title) {
  const list = await source().games({ ...query, limit: String(GAMES_IN_A_CARD) });
  const more = list.total > list.games.length ? controls(linkButton({ view: 'games', ...query }, say('All these games'))) : '';
  return card('games', title, ...listOfGames(query, list), more);
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function gamesView({ address, query }) {
  const list = await source().games({ ...query, sort: address.sort, before: address.before, limit: String(GAMES_IN_A_VIEW + 1) });
  const earlier = list.games.splice(GAMES_IN_A_VIEW);
  const position = [query.position, query.moves].filter(Boolean).join(', ');
  const reached = remark(say('Only the games that reached this position:'), ' ', link({ ...address, view: 'openings', before: '' }, position));
  return [card('games', say('Games'), position ? reached : '', ...listOfGames(query, list), controls(
    address.before || address.sort ? linkButton({ ...address, before: '', sort: '' }, say('Latest games')) : '',
    !address.sort && list.games.some((game) => game.rating) ? linkButton({ ...address, before: '', sort: 'rating' }, say('Strongest players first')) : '',
    earlier.length && !address.sort ? linkButton({ ...address, before: String(earlier[0].id + 1) }, say('Earlier games')) : ''))];
}
