// One game, ply by ply, with its grades.
import { linkButton, noteInAddress, playerLink } from '../address.js';
import { Board, listenToKeys } from '../board.js';
import { button, card, controls, element, reasonOf, remark } from '../dom.js';
import { ask, change, mayChange } from '../server.js';
import { source } from '../source.js';
import { capitalised, data, nameOf, say, signed } from '../words.js';
import { detailsOf } from './games.js';

/** @type {(ply: Ply, hasMargins: boolean) => string} */
function valueInWords({ value, estimate }, hasMargins) {
  if (estimate !== undefined) return say('Final lead of South under perfect play: {0}.', `~${signed(estimate)}`);
  if (value === undefined) return '';
  if (hasMargins) return say('Final lead of South under perfect play: {0}.', signed(value));
  return say('Under perfect play: {0}.', value === 0 ? say('draw') : say('{0} wins', value > 0 ? say('South') : say('North')));
}

/**
 * A column for each ply: up where South is winning, and down where North is.
 * @type {(plies: Ply[], show: (ply: number) => void) => HTMLElement[]}
 */
function valueCurve(plies, show) {
  const most = Math.max(1, ...plies.map((ply) => Math.abs(ply.value ?? ply.estimate ?? 0)));
  return plies.map(({ value, estimate }, index) => {
    const lead = value ?? estimate ?? 0;
    const height = (50 * Math.abs(lead)) / most;
    const column = element('div', {},
      element('span', { class: lead > 0 ? 'won' : 'lost', style: `height: ${height}%; top: ${lead > 0 ? 50 - height : 50}%` }));
    if (value === undefined) column.classList.add(estimate === undefined ? 'ungraded' : 'estimated');
    column.onclick = () => show(index);
    return column;
  });
}

/** @type {(game: Game) => HTMLElement} */
function legendOf(game) {
  /** @type {(kind: string) => HTMLElement} */
  const swatch = (kind) => element('span', { class: `swatch ${kind}` });
  /** @type {[Content, string][]} */
  const entries = [[swatch('changed'), say('changed by the move')]];
  if (game.graded) {
    entries.push(
      [swatch('played'), say('the mistake that was played')],
      [swatch('better'), say('the better move')],
      ['?', say('a mistake')],
      ['??', say('a mistake that changes the outcome')],
      ['~', say('an estimate, which is pale in the chart')],
      [swatch('won'), say('South is winning')],
      [swatch('lost'), say('North is winning')]);
  }
  if (game.plies.some((ply) => ply.mark === '…')) entries.push([swatch('ungraded'), say('not graded')]);
  entries.push(['← →', say('back and forward; Home and End too')]);
  return element('ul', { class: 'legend', 'aria-label': say('Legend') },
    ...entries.map(([sign, meaning]) => element('li', {}, element('b', {}, sign), meaning)));
}

class Viewer {
  /**
   * @param {Game} game
   * @param {Picture} picture
   * @param {Address} address
   */
  constructor(game, picture, address) {
    this.game = game;
    this.hasMargins = picture.has_margins;
    this.address = address;
    this.shown = 0;
    /** @type {(name: string) => Content} */
    const seated = (name) => (name && !data.single ? playerLink(address, name) : name);
    this.board = new Board(picture, { south: seated(game.south), north: seated(game.north) });
    this.slider = element('input', { type: 'range', min: '0', max: String(game.length), 'aria-label': say('ply') });
    this.slider.oninput = () => this.turnTo(Number(this.slider.value));
    this.story = element('div', { class: 'story', role: 'status' });
    this.explore = element('span', {});
    this.entries = game.plies.map((ply, index) => button(`${index ? `${index}. ` : ''}${ply.story} ${ply.mark ?? ''}`, () => this.turnTo(index), { tabindex: '-1' }));
    this.list = element('ol', { class: 'plies', tabindex: '0' }, ...this.entries.map((entry) => element('li', {}, entry)));
    this.curve = game.graded ? valueCurve(game.plies, (ply) => this.turnTo(ply)) : [];
    this.keys = {
      Home: () => this.turnTo(0),
      ArrowLeft: () => this.turnTo(this.shown - 1),
      ArrowRight: () => this.turnTo(this.shown + 1),
      End: () => this.turnTo(game.length),
    };
  }

  layOut() {
    const { losing } = this.game;
    const steps = controls(
      button('←', this.keys.ArrowLeft, { 'aria-label': say('Back'), class: 'step' }),
      button('→', this.keys.ArrowRight, { 'aria-label': say('Forward'), class: 'step' }), this.slider);
    const jumps = controls(losing ? button(say('The move that lost the game'), () => this.turnTo(losing.ply - 1)) : '', this.explore);
    const chart = [element('h3', {}, say('Value for South under perfect play')), element('div', { class: 'curve', 'aria-hidden': 'true' }, ...this.curve)];
    return this.board.layOut([steps, jumps, this.story], [...(this.game.graded ? chart : []), this.list, legendOf(this.game)]);
  }

  /** @param {number} ply */
  turnTo(ply) {
    this.show(ply);
    noteInAddress({ ...this.address, ply: String(this.shown) });
  }

  /** @param {number} wanted */
  show(wanted) {
    const { plies, losing, length } = this.game;
    this.shown = Math.max(0, Math.min(length, Math.trunc(wanted) || 0));
    const ply = plies[this.shown];
    this.board.show(ply.board, plies[this.shown - 1]?.board);
    // Before the move that lost the game, the board has the marks of that move. Elsewhere it has those of the last one.
    const isBeforeLosing = losing?.ply === this.shown + 1;
    const marked = isBeforeLosing ? this.shown + 1 : this.shown;
    if (isBeforeLosing || plies[marked].better) {
      this.board.mark('played', plies[marked].move, plies[marked - 1].board.mover);
      this.board.mark('better', plies[marked].better, plies[marked - 1].board.mover);
    }
    const verdict = losing && isBeforeLosing ? [losing.sentence, ...losing.lines] : [];
    this.story.replaceChildren(
      verdict.length ? element('div', { class: 'losing' }, ...verdict.map((text) => element('p', {}, text))) : '',
      element('p', {}, element('b', {}, this.entries[this.shown].textContent ?? ''), ' ', ply.remark ?? ''),
      remark(valueInWords(ply, this.hasMargins), ' ', ply.race ?? ''),
      element('p', { class: 'comment' }, ply.comment ?? ''));
    this.slider.value = String(this.shown);
    if (data.live) this.explore.replaceChildren(linkButton(this.addressInExplorer(), say('Explore this position')));
    for (const row of [this.entries, this.curve]) row.forEach((each, index) => each.setAttribute('aria-current', String(index === this.shown)));
    requestAnimationFrame(() => { this.list.scrollTop = this.entries[this.shown].offsetTop - this.list.clientHeight / 2; });
  }

  /** @returns {Address} */
  addressInExplorer() {
    const { rules, plies, is_set_up: isSetUp } = this.game;
    const moves = plies.slice(1, this.shown + 1).map((ply) => ply.move).join(' ');
    return { view: 'openings', rules, position: isSetUp ? plies[0].board.text : '', moves };
  }
}

/** @type {(game: Game, address: Address) => Promise<HTMLElement>} */
async function changesOffered(game, address) {
  const id = String(game.id);
  /** @type {Heading[]} */
  const unfinished = game.result === '*' ? await ask('/page/unfinished') : [];
  const status = element('span', { role: 'status' });
  const grade = button(say('Grade this game'), async () => {
    grade.disabled = true;
    status.textContent = say('Grading…');
    try {
      await change('/page/grade', { game: id });
      dispatchEvent(new Event('hashchange'));
    } catch (error) {
      grade.disabled = false;
      status.textContent = reasonOf(error);
    }
  });
  return controls(
    unfinished.some((each) => each.id === game.id) ? linkButton({ view: 'play', id }, say('Go on playing')) : '',
    game.length > 0 && !game.graded ? grade : '',
    linkButton({ view: 'correct', rules: address.rules, id }, say('Correct this game')), status);
}

/** @type {(game: Game, picture: Picture, address: Address, signal: AbortSignal) => HTMLElement} */
export function gameCard(game, picture, address, signal) {
  const title = say('{0} against {1}', nameOf(game, 'south'), nameOf(game, 'north'));
  const root = card('game', title, element('p', {}, element('b', {}, capitalised(game.ending)), ` · ${detailsOf(game).join(' · ')}`));
  if (game.length === 0 && game.result !== '*') {
    root.append(remark(say('Only the result of this game is recorded.')), element('p', { class: 'comment' }, game.plies[0].comment ?? ''));
    return root;
  }
  const viewer = new Viewer(game, picture, address);
  root.append(viewer.layOut());
  viewer.show(address.ply === 'losing' ? (game.losing?.ply ?? Infinity) - 1 : Number(address.ply));
  listenToKeys(viewer.board, viewer.keys, signal);
  return root;
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function gameView({ address, signal }) {
  const game = await source().game(address.id ?? '');
  const root = gameCard(game, await source().picture(game.rules), address, signal);
  if (mayChange()) root.append(await changesOffered(game, address));
  return [root];
}
