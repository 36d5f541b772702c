// Talks to `pitlog serve`.
import { withoutBlanks } from './address.js';
import { data, say } from './words.js';

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Outcome} outcome
   */
  constructor(status, outcome) {
    super(outcome.error);
    this.status = status;
    this.outcome = outcome;
  }
}

export const NO_ANSWER = 0;
export const CONFLICT = 409;
const MOST_PLAYERS = '500';

/** @type {() => boolean} */
export const mayChange = () => data.live?.read_only === false;

/** @type {Promise<Contents> | undefined} */
let knownContents;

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
async function post(path, query, type, body) {
  try {
    return await exchange(path, query, { method: 'POST', headers: { 'X-Pitlog': '1', 'Content-Type': type }, body });
  } finally {
    knownContents = undefined;
  }
}

/** @type {(path: string, form: Record<string, string>) => Promise<any>} */
export const change = (path, form) => post(path, {}, 'application/json', JSON.stringify(form));

/** @type {(query: Address, bytes: ArrayBuffer) => Promise<Outcome>} */
export const upload = (query, bytes) => post('/page/import', query, 'application/octet-stream', bytes);

/** @type {Map<string, Picture>} */
const knownPictures = new Map();

/** @type {Source} */
export const liveSource = {
  contents() {
    knownContents ??= ask('/page/contents').catch((error) => {
      knownContents = undefined;
      throw error;
    });
    return knownContents;
  },
  async picture(rules) {
    const picture = knownPictures.get(rules) ?? await ask('/page/picture', { rules });
    knownPictures.set(rules, picture);
    return picture;
  },
  standings: (query) => ask('/api/stats/standings', { ...query, top: MOST_PLAYERS }),
  ratings: (query) => ask('/api/stats/ratings', { ...query, top: MOST_PLAYERS }),
  players: (query) => ask('/api/stats/players', { ...query, top: MOST_PLAYERS }),
  summary: (query) => ask('/api/stats/summary', query),
  async step(query) {
    const opening = await ask('/api/stats/openings', { ...query, 'all-moves': 'true', 'with-imposed': 'true' });
    return { board: opening.board, before: opening.board_before, opening };
  },
  async games(query) {
    /** @type {{total: number, games: (Omit<Listed, 'score'> & {plies: number, score: number[] | null})[]}} */
    const { total, games } = await ask('/api/stats/games', { ...query, reverse: String(!query.sort) });
    return { total, games: games.map((game) => ({ ...game, length: game.plies, score: game.score?.join('-') ?? '' })) };
  },
  game: (id) => ask('/page/game', { game: id }),
};
