// Lists of games, the latest first, or with `sort` the strongest players' first.
import { link, linkButton } from '../address.js';
import { card, controls, element, remark } from '../dom.js';
import { nameOf, rulesInWords } from '../names.js';
import { MOST_GAMES_BY_DATE } from '../server.js';
import { source } from '../source.js';
import { data, number, say } from '../words.js';

const GAMES_IN_A_CARD = 10;
const GAMES_IN_A_VIEW = 50;

/** @type {(game: Listed) => (string | null)[]} */
export const detailsOf = (game) => [game.date, game.event, game.round && say('round {0}', game.round), rulesInWords(game.rules)].filter(Boolean);

/** @type {(game: Listed) => boolean} */
const isBye = (game) => Boolean(game.round) && game.length === 0 && !game.south !== !game.north;

/** @type {(game: Listed, side: Side) => string} */
function ratedName(game, side) {
  const rating = game[`${side}_rating`];
  if (isBye(game) && !game[side]) return say('(a bye)');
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

/** @type {(games: GameList['games']) => HTMLElement} */
const linksTo = (games) => element('ol', { class: 'games' },
  ...games.map((game) => gameItem(game, { view: 'game', rules: game.rules, id: String(game.id), ply: game.ply ? String(game.ply) : '' })));

/**
 * For a question about these games.
 * @type {(some: SomeGames) => Promise<Content[]>}
 */
export async function listOfSome({ ids, total }) {
  if (total === 0) return [];
  const { games } = await source().games({ game: ids.join(','), limit: String(ids.length) });
  return [linksTo(games), total > ids.length ? remark(say('More that are not shown: {0}.', number(total - ids.length))) : ''];
}

/** @type {(list: GameList) => Content[]} */
function listOfGames({ total, games }) {
  const { report } = data;
  const count = report && report.games.length < report.contents.games
    ? say('Games: {0}, among the last {1}, which are all that this report can show.', number(total), number(report.games.length))
    : say('Games: {0}.', number(total));
  return [remark(count), linksTo(games)];
}

/** @type {(query: Address, title: string) => Promise<HTMLElement>} */
export async function latestGamesCard(query, title) {
  const list = await source().games({ ...query, limit: String(GAMES_IN_A_CARD) });
  const more = list.total > list.games.length ? controls(linkButton({ view: 'games', ...query }, say('All these games'))) : '';
  return card('games', title, ...listOfGames(list), more);
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function gamesView({ address, query, contents }) {
  const offset = Number(address.offset ?? 0);
  const list = await source().games({ ...query, sort: address.sort, offset: address.offset, limit: String(GAMES_IN_A_VIEW) });
  const position = [query.position, query.moves].filter(Boolean).join(', ');
  const reached = remark(say('Only the games that reached this position:'), ' ', link({ ...address, view: 'openings', offset: '' }, position));
  const order = data.live && contents.games > MOST_GAMES_BY_DATE && !address.sort ? remark(say('The last that were stored come first.')) : '';
  const next = offset + GAMES_IN_A_VIEW;
  return [card('games', say('Games'), position ? reached : '', order, ...listOfGames(list), controls(
    offset || address.sort ? linkButton({ ...address, offset: '', sort: '' }, say('Latest games')) : '',
    !address.sort && list.games.some((game) => game.rating) ? linkButton({ ...address, offset: '', sort: 'rating' }, say('Strongest players first')) : '',
    next < list.total ? linkButton({ ...address, offset: String(next) }, say('More games')) : ''))];
}
