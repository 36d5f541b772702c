// What keeps going wrong in a player's graded games.
import { link, linkButton } from '../address.js';
import { card, controls, element, remark, table, twoLines } from '../dom.js';
import { gameTitle } from '../names.js';
import { capitalised, data, number, percent, say } from '../words.js';

/** @type {(kind: string) => string} */
const kindInWords = (kind) => data.mistake_kinds[kind].replaceAll('-', ' ');

/** @type {(loss: MeanLoss) => string} */
const lossText = (loss) => (loss.estimated_mean === undefined ? number(loss.mean ?? 0, 2) : `~${number(loss.estimated_mean, 2)}`);

/** @type {(trend: Trend) => string} */
function trendInWords({ verdict, earlier, later }) {
  if (verdict === 'too-few-games') return say('Over time: too few games to say.');
  const word = { better: say('better'), worse: say('worse') }[verdict] ?? say('no clear change');
  return say('Over time: {0}. The earlier half of the games lost {1} a move, and the later half {2}.', word, lossText(earlier), lossText(later));
}

/** @type {(own: Address, mistakes: Mistakes, trend: Trend) => Content[]} */
function habitsOf(own, { kinds, months }, trend) {
  /** @type {(kind: MistakeKind) => Content} */
  const named = ({ kind, habit }) => {
    const name = data.live ? link({ view: 'puzzles', ...own, kind }, kindInWords(kind)) : kindInWords(kind);
    return habit ? element('div', {}, name, element('small', {}, element('strong', {}, say('a habit')))) : name;
  };
  const byKind = kinds.filter((each) => each.game === trend.game)
    .map((each) => [named(each), twoLines(percent(each.rate), say('{0} of {1}', number(each.count), number(each.chances))), percent(each.others_rate)]);
  const byMonth = months.filter((each) => each.game === trend.game)
    .map((each) => [each.month, number(each.games), twoLines(lossText(each), each.low === null ? '' : `${number(each.low, 2)}–${number(each.high ?? 0, 2)}`)]);
  return [
    element('div', { class: 'columns' },
      table(say('Mistakes'), [say('kind'), say('rate'), say("the others' rate")], byKind),
      byMonth.length ? table(say('By month'), [say('month'), say('games'), twoLines(say('mean loss'), '95%')], byMonth) : ''),
    element('p', {}, trendInWords(trend))];
}

/** @type {(id: string, title: string, mistakes: Mistake[]) => Content} */
function pliesCard(id, title, mistakes) {
  const items = mistakes.map((each) => {
    const place = link({ view: 'game', id: String(each.game), ply: String(each.ply) }, say('Game {0}, ply {1}', each.game, each.ply));
    const loss = say('{0} gives away {1}', each.written, (each.proved ? '' : '~') + each.loss);
    const again = each.times ? `, ${say('wrong in')} ${say('{0} of {1}', each.times, each.visits ?? 0)}` : '';
    const better = each.written_line ? ` ${capitalised(say('better'))}: ${each.written_line}` : '';
    return element('li', {}, twoLines(place, `${loss} (${kindInWords(each.kind)}${again}).${better}`));
  });
  return items.length ? card(id, title, element('ul', { class: 'rows' }, ...items)) : '';
}

/** @type {(own: Address, mistakes: Mistakes) => Content[]} */
export function mistakesCards(own, mistakes) {
  const { trends } = mistakes;
  if (trends.length === 0) return [];
  const parts = trends.flatMap((trend) => [trends.length > 1 ? element('h3', {}, gameTitle(trend.game)) : '', ...habitsOf(own, mistakes, trend)]);
  const practice = data.live ? controls(linkButton({ view: 'puzzles', ...own }, say('Solve the wins that were missed'))) : '';
  return [
    card('mistakes', say('Mistakes'), ...parts, remark(say('A rate is of the chances to make that mistake, in the graded games.')), practice),
    element('div', { class: 'columns' }, pliesCard('worst', say('The worst plies'), mistakes.worst), pliesCard('recurring', say('Wrong again and again'), mistakes.recurring))];
}
