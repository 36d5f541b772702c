// Keeps a view up to date with what other browsers do.
import { redirect, refresh } from './address.js';
import { pause } from './dom.js';
import { ask } from './server.js';

export const MILLISECONDS_BETWEEN_LOOKS = 1000;

/**
 * The game that was last played in this browser. Its players' next game is followed too.
 * @type {Heading | undefined}
 */
let lastPlayed;

/** @param {Heading} game */
export function notePlayed(game) {
  lastPlayed = game;
}

/** @type {(game: Players) => string} */
const playersOf = ({ south, north }) => JSON.stringify([south, north].sort());

/** @type {() => Promise<Heading | undefined>} */
async function gameThatFollows() {
  const last = lastPlayed;
  if (!last) return undefined;
  /** @type {Heading[]} */
  const unfinished = await ask('/page/unfinished');
  return unfinished.find((game) => game.id >= last.id && playersOf(game) === playersOf(last));
}

/**
 * Shows the view anew once `look` gives another answer, unless the reader is filling something in.
 * @param {() => Promise<unknown>} look
 * @param {unknown} known what it gave for this view
 * @param {AbortSignal} signal
 */
export async function watch(look, known, signal) {
  let hasTyped = false;
  document.addEventListener('input', ({ target }) => { hasTyped ||= target instanceof Element && target.closest('form') !== null; }, { signal });
  const isAtWork = () => hasTyped || document.querySelector('dialog, select:focus, main[aria-busy]') !== null;
  while (!signal.aborted) {
    await pause(2 * MILLISECONDS_BETWEEN_LOOKS);
    if (document.hidden || signal.aborted) continue;
    const now = await look().catch((error) => (error.status === 404 ? null : known));
    if (!signal.aborted && !isAtWork() && JSON.stringify(now) !== JSON.stringify(known)) refresh();
  }
}

/**
 * For the views that a game's end leads to: goes to the same players' game, if another browser begins or reopens one.
 * @param {AbortSignal} signal
 */
export async function followNextGame(signal) {
  const before = await gameThatFollows().catch(() => undefined);
  while (lastPlayed && !before && !signal.aborted) {
    await pause(MILLISECONDS_BETWEEN_LOOKS);
    const game = await gameThatFollows().catch(() => undefined);
    if (game && !signal.aborted) redirect({ view: 'play', id: String(game.id) });
  }
}
