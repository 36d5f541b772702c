// The games of one rule set at a glance.
import { bar, card, element, table, tiles } from '../dom.js';
import { source } from '../source.js';
import { interval, number, percent, reasonsToStop, say } from '../words.js';

const TOO_MANY_ENDINGS_TO_CHART = 20;

/** @type {(bins: Bin[]) => [string, number][]} */
const barsOf = (bins) => bins.map(({ first, last, count }) => [first === last ? String(first) : `${first}…${last}`, count]);

/** @type {(terminations: Record<string, number>) => [string, number][]} */
function endingsOf(terminations) {
  const words = new Map([...reasonsToStop(), ['majority', say('with more than half of the seeds')], ['repetition', say('by repetition')],
    ['played out', say('played out')], ['unfinished', say('unfinished')], ['unexplained', say('unexplained')]]);
  const endings = Object.entries(terminations);
  return endings.length > 1 && endings.length < TOO_MANY_ENDINGS_TO_CHART ? endings.map(([tag, games]) => [words.get(tag) ?? tag, games]) : [];
}

/** @type {(title: string, bars: [string, number][]) => Content} */
function chartOf(title, bars) {
  if (bars.length === 0) return '';
  const most = Math.max(...bars.map(([, count]) => count));
  const rows = bars.map(([name, count]) => [name, number(count), bar(['amount', count], ['', most - count])]);
  return element('div', { class: 'chart' }, element('h3', {}, title), table(title, [], rows));
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function summaryView({ query }) {
  const summary = (await source().summary(query)).rule_sets.find((each) => each.rules === query.rules);
  if (!summary) return [card('summary', say('Summary'), say('No games.'))];
  /** @type {[string, string][]} */
  const figures = [
    [say('games'), number(summary.games)],
    [say('distinct'), number(summary.distinct)],
    [say('South won'), number(summary.south)],
    [say('drawn'), number(summary.draws)],
    [say('North won'), number(summary.north)],
    [say('unfinished'), number(summary.unfinished)],
  ];
  if (summary.score_share !== null) figures.push([say('score of the first player'), `${percent(summary.score_share)} (${interval(summary)})`]);
  const charts = [
    chartOf(say('Games by number of plies'), barsOf(summary.length_bins)),
    chartOf(say("Games by South's margin"), barsOf(summary.margin_bins)),
    chartOf(say('Turns by plies in a row'), barsOf(summary.chain_bins)),
    chartOf(say('Games by how they ended'), endingsOf(summary.terminations)),
  ];
  return [card('summary', say('Summary'), tiles(figures), element('div', { class: 'charts' }, ...charts))];
}
