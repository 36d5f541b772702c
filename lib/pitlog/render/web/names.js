// Players, rules and endings as people say them.
import { capitalised, data, say, sideName } from './words.js';

/** @type {() => [string, string][]} */
export const computerLevels = () => [
  ['search:1', say('the computer, easy')],
  ['search:4', say('the computer, hard')],
  ['perfect', say('the computer, at its best')],
];

/** @type {(name: string) => string} */
export const playerName = (name) => new Map(computerLevels()).get(name) ?? name;

/** @type {(game: Players, side: Side) => string} */
export const nameOf = (game, side) => playerName(game[side] || sideName(side));

/** @type {(game: Players) => string} */
export const bothNames = (game) => capitalised(say('{0} against {1}', nameOf(game, 'south'), nameOf(game, 'north')));

/**
 * Puts the players in place of the sides, in a sentence from the server. One who plays both stays South and North.
 * @type {(game: Players, sentence?: string) => string}
 */
export function withNames(game, sentence = '') {
  if (game.south === game.north) return sentence;
  const named = sentence.replace(/\p{L}+/gu, (word) => {
    if (word === sideName('south')) return nameOf(game, 'south');
    return word === sideName('north') ? nameOf(game, 'north') : word;
  });
  return computerLevels().some(([, words]) => named.startsWith(words)) ? capitalised(named) : named;
}

/** @type {(game?: Players) => [string, string][]} */
export const resultChoices = (game = { south: '', north: '' }) => [
  ['1-0', say('{0} wins', nameOf(game, 'south'))],
  ['0-1', say('{0} wins', nameOf(game, 'north'))],
  ['1/2-1/2', say('draw')],
  ['*', say('unfinished')],
];

/** @type {(game: Heading) => string} */
export function endingOf(game) {
  const result = game.result === '*' && game.reason ? '' : new Map(resultChoices(game)).get(game.result);
  return capitalised([result, game.score, game.reason].filter(Boolean).join(', '));
}

/** @type {(game: string) => string} */
export const gameTitle = (game) => data.catalogues.find(({ name }) => name === game)?.title ?? game;

/**
 * The preset of a rule set such as kalah-home:seeds=6, and the options in which it differs.
 * @type {(rules: string) => {catalogue: Catalogue, preset: Preset, changed: Record<string, string>}}
 */
export function partsOfRules(rules) {
  const [name, options] = rules.split(':');
  for (const catalogue of data.catalogues) {
    const preset = catalogue.presets.find((each) => each.name === name);
    if (preset) return { catalogue, preset, changed: Object.fromEntries(options?.split(',').map((pair) => pair.split('=')) ?? []) };
  }
  throw new Error(say('There are no such rules as {0}.', rules));
}

/** @type {(rules: string) => string} */
export function rulesInWords(rules) {
  const { catalogue, preset, changed } = partsOfRules(rules);
  const differences = catalogue.options.filter(({ name }) => name in changed)
    .map(({ name, label, meanings }) => (label ? `${label}: ${changed[name]}` : meanings[changed[name]]));
  return [preset.title, ...differences].join('; ');
}
