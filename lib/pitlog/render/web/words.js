// The page's data, and its words and numbers in the reader's language.

/** @type {PageData} */
export const data = JSON.parse(document.getElementById('data')?.textContent ?? '');

/** @type {(english: string, ...values: (string | number)[]) => string} */
export const say = (english, ...values) => (data.words[english] ?? english).replace(/\{(\d)\}/g, (_, index) => String(values[index]));

/**
 * For an English word that has another translation in this sense.
 * @type {(sense: string, english: string) => string}
 */
export const sayAs = (sense, english) => data.words[`${sense}\u0004${english}`] ?? english;

/** @type {(count: number, decimals?: number) => string} */
export const number = (count, decimals = 0) => count.toLocaleString(document.documentElement.lang,
  { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** @type {(amount: number, decimals?: number) => string} */
export const signed = (amount, decimals = 0) => (amount > 0 ? '+' : '') + number(amount, decimals).replace('-', '−');

/** @type {(share: number | null) => string} */
export const percent = (share) => (share === null ? '' : `${number(share * 100, 1)}%`);

/** @type {(score: Score) => string} */
export const interval = (score) => (score.score_share === null ? '' : `${number(score.low * 100)}–${number(score.high * 100)}`);

/** @type {(wins: number, draws: number, losses: number) => string} */
export const wonDrawnLost = (wins, draws, losses) => `+${number(wins)} =${number(draws)} −${number(losses)}`;

/** @type {(side: Side) => string} */
export const sideName = (side) => (side === 'south' ? say('South') : say('North'));

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {() => [string, string][]} */
export const reasonsToStop = () => [
  ['resign', say('by resignation')],
  ['time', say('on time')],
  ['forfeit', say('by forfeit')],
  ['agreement', say('by agreement')],
  ['adjudication', say('by adjudication')],
  ['abandoned', say('abandoned')],
];

/** @type {() => string} */
export const today = () => new Date().toLocaleDateString('sv');  // Sweden writes 2026-03-14

/**
 * The server's messages are also the commands'. Here an option goes by the label of its field, and advice that names a
 * flag or a command is left out, since the page has controls for that.
 * @type {(message: string) => string}
 */
export function forThePage(message) {
  /** @type {Record<string, string>} */
  const labels = { rules: say('Rules'), moves: say('Moves'), position: say('Position'), 'change-since': say('Change of the ratings since') };
  const labelled = message.replace(/^(?:--)?([a-z-]+)(?=[:,] )/, (whole, name) => data.filters?.[name]?.label ?? labels[name] ?? whole);
  return labelled.split('; ').filter((clause) => !/(^|\s)--[a-z]|`pitlog /.test(clause)).join('; ');
}
