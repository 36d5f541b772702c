// One game, ply by ply, with its grades.
import { go, linkButton, noteInAddress, playerLink, redirect, refresh } from '../address.js';
import { Board, listenToKeys } from '../board.js';
import { askFirst } from '../dialog.js';
import { button, card, controls, element, remark } from '../dom.js';
import { actionButton } from '../forms.js';
import { bothNames, endingOf, nameOf, playerName, withNames } from '../names.js';
import { change, mayChange } from '../server.js';
import { source } from '../source.js';
import { followNextGame, watch } from '../watch.js';
import { data, say } from '../words.js';
import { detailsOf, listOfSome } from './games.js';

/** @type {(game: Game, ply: Ply, hasMargins: boolean) => string} */
function valueInWords(game, { value, estimate }, hasMargins) {
  const lead = value ?? estimate;
  if (lead === undefined) return '';
  const winner = nameOf(game, lead > 0 ? 'south' : 'north');
  let outcome = hasMargins ? say('{0} wins by {1}', winner, Math.abs(lead)) : say('{0} wins', winner);
  if (lead === 0) outcome = say('draw');
  return say('Under perfect play: {0}.', value === undefined ? `~ ${outcome}` : outcome);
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
      [swatch('won'), say('{0} is winning', nameOf(game, 'south'))],
      [swatch('lost'), say('{0} is winning', nameOf(game, 'north'))]);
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
    const seated = (name) => (name && !data.single ? playerLink(address, name) : playerName(name));
    this.board = new Board(picture, { south: seated(game.south), north: seated(game.north) });
    this.slider = element('input', { type: 'range', min: '0', max: String(game.length), 'aria-label': say('ply') });
    this.slider.oninput = () => this.turnTo(Number(this.slider.value));
    this.story = element('div', { class: 'story', role: 'status' });
    this.explore = element('span', {});
    this.entries = game.plies.map((ply, index) => button(`${index ? `${index}. ` : ''}${withNames(game, ply.story)} ${ply.mark ?? ''}`, () => this.turnTo(index), { tabindex: '-1' }));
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
    const jumps = controls(losing ? button(say('The move that lost the game'), () => this.turnToLosing()) : '', this.explore);
    const chart = [element('h3', {}, say('Who wins under perfect play')), element('div', { class: 'curve', 'aria-hidden': 'true' }, ...this.curve)];
    return this.board.layOut([steps, jumps, this.story], [...(this.game.graded ? chart : []), this.list, legendOf(this.game)]);
  }

  /** @param {number} ply */
  turnTo(ply) {
    this.show(ply);
    noteInAddress({ ...this.address, ply: String(this.shown) });
  }

  turnToLosing() {
    this.show(this.game.losing?.ply ?? Infinity, true);
    noteInAddress({ ...this.address, ply: 'losing' });
  }

  /**
   * @param {number} wanted
   * @param {boolean} isAsked whether the move that lost was asked for. Its board is then the one before it, with the choice
   */
  show(wanted, isAsked = false) {
    const { game } = this;
    const { plies, losing, length } = game;
    this.shown = Math.max(0, Math.min(length, Math.trunc(wanted) || 0));
    const ply = plies[this.shown];
    const before = plies[this.shown - 1]?.board;
    const isLosing = losing?.ply === this.shown;
    this.board.show(isLosing && isAsked ? before : ply.board, before);
    if (isLosing || ply.better) {
      this.board.mark('played', ply.move, before.mover);
      this.board.mark('better', ply.better, before.mover);
    }
    const verdict = losing && isLosing ? [losing.sentence, ...losing.lines] : [];
    this.story.replaceChildren(
      verdict.length ? element('div', { class: 'losing' }, ...verdict.map((text) => element('p', {}, withNames(game, text)))) : '',
      element('p', {}, element('b', {}, this.entries[this.shown].textContent ?? ''), ' ', ply.remark ?? ''),
      remark(valueInWords(game, ply, this.hasMargins), ' ', withNames(game, ply.race)),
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

/** @type {(game: Game) => HTMLElement} */
function changesOffered(game) {
  const id = String(game.id);
  const grade = actionButton(say('Grade this game'), async (pressed) => {
    pressed.textContent = say('Grading…');
    await change('/page/grade', { game: id }).finally(() => { pressed.textContent = say('Grade this game'); });
    refresh();
  });
  const hasEnded = game.result !== '*' || game.termination !== '';
  const takeUp = actionButton(hasEnded ? say('Take back the ending') : say('Go on playing'), async (pressed) => {
    const question = say('Take back the ending? {0}.', endingOf(game));
    if (hasEnded && !await askFirst(pressed, question, [[say('Remove the result and play on'), true]])) return;
    await change('/page/take-up', { game: id });
    go({ view: 'play', id });
  });
  const remove = actionButton(say('Delete this game'), async (pressed) => {
    const listed = await listOfSome({ ids: [game.id], total: 1 });
    if (!await askFirst(pressed, say('Delete this game?'), [[say('Delete the game'), true]], ...listed)) return;
    await change('/page/delete', { game: id });
    redirect({ view: 'history' });
  });
  const isResultAlone = game.length === 0 && hasEnded && !['resign', 'agreement', 'abandoned'].includes(game.termination);
  return controls(
    game.event && game.round ? linkButton({ view: 'tournament', event: game.event, round: game.round }, say('To the tournament')) : '',
    isResultAlone ? '' : takeUp,
    game.length > 0 && !game.graded ? grade : '',
    linkButton({ view: 'correct', rules: game.rules, id }, say('Correct this game')), remove);
}

/** @type {(game: Game, picture: Picture, address: Address, signal: AbortSignal) => HTMLElement} */
export function gameCard(game, picture, address, signal) {
  const root = card('game', bothNames(game), element('p', {}, element('b', {}, endingOf(game)), ` · ${detailsOf(game).join(' · ')}`));
  if (game.length === 0 && game.result !== '*') {
    root.append(remark(say('Only the result of this game is recorded.')), element('p', { class: 'comment' }, game.plies[0].comment ?? ''));
    return root;
  }
  const viewer = new Viewer(game, picture, address);
  root.append(viewer.layOut());
  if (address.ply === 'losing') viewer.show(game.losing?.ply ?? Infinity, true);
  else viewer.show(Number(address.ply));
  listenToKeys(viewer.board, viewer.keys, signal);
  return root;
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function gameView({ address, signal }) {
  const game = await source().game(address.id ?? '');
  const root = gameCard(game, await source().picture(game.rules), address, signal);
  if (data.live) watch(() => source().game(address.id), game, signal);
  if (mayChange()) root.append(changesOffered(game));
  if (address.ply === 'losing' && mayChange()) followNextGame(signal);
  return [root];
}
