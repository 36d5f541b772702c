// The views, and what each takes from the address.
import { pick } from './address.js';
import { ALL_FILTERS, SCOPE_FILTERS, USUAL_FILTERS } from './filters.js';
import { mayChange } from './server.js';
import { correctionView, entryCard } from './views/entry.js';
import { explorerView } from './views/explorer.js';
import { gamesView } from './views/games.js';
import { historyView } from './views/history.js';
import { importCard } from './views/import.js';
import { playView } from './views/play.js';
import { playerView } from './views/player.js';
import { puzzlesView } from './views/puzzles.js';
import { standingsView } from './views/standings.js';
import { summaryView } from './views/summary.js';
import { tournamentView } from './views/tournament.js';
import { gameView } from './views/viewer.js';
import { data, say } from './words.js';

/**
 * @typedef {object} View
 * @property {(visit: Visit) => Promise<Content[]>} make
 * @property {string} tab the name of the view whose tab is lit for it
 * @property {string} [title] of its own tab
 * @property {'one' | 'any'} [rules] whether it shows one rule set, or may show all together
 * @property {string[]} [filters]
 * @property {boolean} [hasPosition]
 * @property {string[]} [subject] the parts of the address that make it another page, and not a step
 */

/** @type {() => Map<string, View>} */
export function allViews() {
  const scope = data.live ? SCOPE_FILTERS : [];
  /** @type {[string, View][]} */
  const views = [
    ['standings', { make: standingsView, tab: 'standings', title: say('Standings'), rules: 'any', filters: scope }],
    ['player', { make: playerView, tab: 'standings', rules: 'any', filters: scope, subject: ['player'] }],
    ['games', { make: gamesView, tab: 'games', title: say('Games'), rules: 'any', filters: data.live ? ALL_FILTERS : USUAL_FILTERS, hasPosition: true }],
    ['game', { make: gameView, tab: 'games' }],
    ['openings', { make: explorerView, tab: 'openings', title: say('Openings'), rules: 'one', filters: data.live ? ALL_FILTERS : [], hasPosition: true }],
    ['summary', { make: summaryView, tab: 'summary', title: say('Summary'), rules: 'one', filters: scope }],
  ];
  if (data.live) views.push(['puzzles', { make: puzzlesView, tab: 'standings', rules: 'any', filters: scope, subject: ['player', 'kind', 'seed'] }]);
  if (mayChange()) {
    views.push(
      ['tournament', { make: tournamentView, tab: 'tournament', title: say('Tournament'), subject: ['event', 'round'] }],
      ['play', { make: playView, tab: 'play', title: say('Play') }],
      ['add', { make: async (visit) => [importCard(visit), entryCard(visit)], tab: 'add', title: say('Add') }],
      ['history', { make: historyView, tab: 'history', title: say('History') }],
      ['correct', { make: correctionView, tab: 'games' }]);
  }
  return new Map(views);
}

/**
 * What the reader is likeliest to have come for.
 * @type {(contents: Contents) => string}
 */
export function firstView(contents) {
  if (mayChange() && (contents.games === 0 || contents.is_being_played)) return 'play';
  if (contents.games === 0) return 'games';
  return contents.is_club ? 'standings' : 'openings';
}

/**
 * The part of an address that says which games a view is about.
 * @type {(view: View, address: Address) => Address}
 */
export const queryOf = (view, address) => pick(address, ['rules', ...view.filters ?? [], ...(view.hasPosition ? ['position', 'moves'] : [])]);
