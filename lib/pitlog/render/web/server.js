// Talks to `pitlog serve`.
import { withoutBlanks } from './address.js';
import { data, forThePage, say } from './words.js';

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Outcome} outcome
   */
  constructor(status, outcome) {
    const error = forThePage(outcome.error ?? '') || say('That cannot be done on this page.');
    super(error);
    this.status = status;
    this.outcome = { ...outcome, error };
  }
}

export const NO_ANSWER = 0;
export const NOT_FOUND = 404;
export const CONFLICT = 409;
const MOST_PLAYERS = '500';
/** Sorting more than these by date would keep each list waiting, so they go by the order in which they were stored. */
export const MOST_GAMES_BY_DATE = 200000;

/** @type {() => boolean} */
export const mayChange = () => data.live?.read_only === false;

/** @type {{version: string, contents: Contents, until: number} | undefined} */
let known;

/** @type {(path: string, query: Address, options: RequestInit) => Promise<any>} */
async function exchange(path, query, options) {
  const token = location.pathname.split('/')[1];
  let response;
  let answer;
  try {
    response = await fetch(`/${token}${path}?${new URLSearchParams(withoutBlanks(query))}`, { ...options, credentials: 'omit' });
    answer = await response.json();
  } catch {
    throw new Refusal(NO_ANSWER, { error: say('The server does not answer. Is pitlog serve still running?') });
  }
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/** @type {(path: string, query?: Address) => Promise<any>} */
export const ask = (path, query = {}) => exchange(path, query, {});

/** @type {(path: string, query: Address, type: string, body: BodyInit) => Promise<any>} */
const post = (path, query, type, body) => exchange(path, query, { method: 'POST', headers: { 'X-Pitlog': '1', 'Content-Type': type }, body });

/** @type {(path: string, form: Record<string, string>) => Promise<any>} */
export const change = (path, form) => post(path, {}, 'application/json', JSON.stringify(form));

/** @type {(path: string, query: Address, bytes: ArrayBuffer) => Promise<any>} */
export const upload = (path, query, bytes) => post(path, query, 'application/octet-stream', bytes);

/** @type {Map<string, Picture>} */
const knownPictures = new Map();

/** @type {Source} */
export const liveSource = {
  async contents() {
    const { version } = await ask('/page/version');
    // On a large database that others keep changing, counting anew at every step would be slow.
    const MILLISECONDS_IF_LARGE = 30000;
    if (!known || (known.version !== version && Date.now() > known.until)) {
      /** @type {Contents} */
      const contents = await ask('/page/contents');
      known = { version, contents, until: contents.games > MOST_GAMES_BY_DATE ? Date.now() + MILLISECONDS_IF_LARGE : 0 };
    }
    return known.contents;
  },
  async picture(rules) {
    const picture = knownPictures.get(rules) ?? await ask('/page/picture', { rules });
    knownPictures.set(rules, picture);
    return picture;
  },
  standings: (query) => ask('/api/stats/standings', { ...query, top: MOST_PLAYERS }),
  ratings: (query) => ask('/api/stats/ratings', { ...query, top: MOST_PLAYERS }),
  players: (query) => ask('/api/stats/players', { ...query, top: MOST_PLAYERS }),
  mistakes: (query) => ask('/api/stats/mistakes', query),
  summary: (query) => ask('/api/stats/summary', query),
  async step(query) {
    const opening = await ask('/api/stats/openings', { ...query, 'all-moves': 'true' });
    return { board: opening.board, before: opening.board_before, opening };
  },
  async games(query) {
    const latestFirst = (known?.contents.games ?? 0) > MOST_GAMES_BY_DATE ? { reverse: 'true', sort: '' } : { reverse: '', sort: 'date' };
    /** @type {{total: number, games: (Omit<Listed, 'score'> & {plies: number, score: number[] | null})[]}} */
    const { total, games } = await ask('/api/stats/games', query.sort ? query : { ...query, ...latestFirst });
    return { total, games: games.map((game) => ({ ...game, length: game.plies, score: game.score?.join('-') ?? '' })) };
  },
  game: (id) => ask('/page/game', { game: id }),
};
