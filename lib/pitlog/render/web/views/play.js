// A game in progress. The board only ever shows what the server has stored, and looks each second for others' moves.
import { redirect, refresh } from '../address.js';
import { Board } from '../board.js';
import { askFirst } from '../dialog.js';
import { button, card, controls, element, pause, reasonOf, remark } from '../dom.js';
import { bothNames, endingOf, nameOf, playerName, withNames } from '../names.js';
import { ask, change, CONFLICT, NO_ANSWER, NOT_FOUND, Refusal } from '../server.js';
import { source } from '../source.js';
import { MILLISECONDS_BETWEEN_LOOKS, notePlayed } from '../watch.js';
import { capitalised, say } from '../words.js';
import { detailsOf } from './games.js';
import { newGameView } from './new_game.js';

// So that a person sees their own move before the answer, and the last position before the grades.
const MILLISECONDS_TO_SEE = 500;
const MILLISECONDS_BEFORE_SAYING_IT_WAITS = 700;

/** @type {(game: Heading) => string} */
const headingOf = (game) => JSON.stringify([game.south, game.north, ...detailsOf(game)]);

class Sitting {
  /**
   * @param {Playing} state
   * @param {Picture} picture
   * @param {AbortSignal} signal
   */
  constructor(state, picture, signal) {
    this.state = state;
    this.signal = signal;
    /** What the person has asked for is done in its order, each thing on the state that the last one left. */
    this.queue = Promise.resolve();
    this.waiting = 0;
    /** While the computer's move or the end of the game is on its way. */
    this.isGoingOn = false;
    /** Settles when the computer's move that was last asked for is shown, or has failed. */
    this.reply = Promise.resolve();
    this.board = new Board(picture, { south: playerName(state.south), north: playerName(state.north) });
    this.turn = element('p', { class: 'turn', role: 'status' });
    this.story = remark();
    this.notice = element('p', { class: 'notice', role: 'status' });
    this.trouble = element('p', { class: 'refusal', role: 'alert' });
    this.buttons = {
      undo: button(say('Undo'), () => this.enqueue(() => this.undo())),
      hint: button(say('Hint'), () => this.enqueue(() => this.hint())),
      draw: button(say('Draw'), () => this.offerDraw()),
      resign: button(say('Resign'), () => this.resign()),
      putAway: button(say('Put away'), () => this.putAway()),
    };
    // The buttons come before anything whose height changes, so that they stay under the finger.
    const beside = [controls(...Object.values(this.buttons)), this.turn, this.story, this.notice, this.trouble, this.board.otherMoves];
    this.root = card('play', bothNames(state), this.board.layOut(beside, []),
      remark(detailsOf(state).join(' · '), ' · ', say('Each move is saved at once.')));
  }

  /** What names the game as this page has seen it. */
  get seen() {
    return { game: String(this.state.id), version: this.state.version };
  }

  draw() {
    const { board, before, story, length, turn, advice, legal, can_undo: canUndo } = this.state;
    this.board.show(board, before);
    this.board.offer(legal ?? [], (move) => this.move(move));
    this.story.textContent = length ? `${length}. ${withNames(this.state, story)}` : '';
    this.notice.textContent = withNames(this.state, advice);
    const mover = nameOf(this.state, board.mover ?? 'south');
    this.turn.textContent = capitalised({ person: say('To move: {0}', mover), computer: say('{0} is thinking…', mover), over: endingOf(this.state) }[turn]);
    const { undo, hint, draw } = this.buttons;
    for (const each of Object.values(this.buttons)) each.disabled = turn === 'over';
    undo.disabled ||= !canUndo;
    for (const each of [hint, draw]) each.disabled ||= turn !== 'person';
  }

  /**
   * If another browser was first, the next look brings what it did.
   * @param {unknown} error
   */
  complain(error) {
    const status = error instanceof Refusal ? error.status : undefined;
    if (status === CONFLICT) return;
    (status === NO_ANSWER ? this.trouble : this.notice).textContent = withNames(this.state, capitalised(reasonOf(error)));
  }

  /** @param {() => Promise<void> | undefined} work */
  enqueue(work) {
    this.waiting += 1;
    this.queue = this.queue.then(work).catch((error) => {
      this.draw();
      this.complain(error);
    }).finally(() => { this.waiting -= 1; });
  }

  /**
   * Until its answer comes, any pit takes a tap. That is played next, if it is then a person's legal move.
   * @param {string} move
   */
  move(move) {
    const before = this.state.version;
    this.enqueue(() => (this.state.version === before ? this.act('move', { move }) : undefined));
    this.board.offer([], () => {});
    this.board.takeEarlyTap((side, pit) => this.enqueue(() => this.moveIfLegal(side, pit)));
  }

  /**
   * @param {Side} side
   * @param {string} move
   */
  moveIfLegal(side, move) {
    return this.state.board.mover === side && this.state.legal?.includes(move) ? this.act('move', { move }) : undefined;
  }

  /**
   * @param {'move' | 'undo' | 'draw' | 'resign' | 'abandon'} action
   * @param {Record<string, string>} details
   */
  async act(action, details = {}) {
    const needsVersion = action !== 'resign' && action !== 'abandon';
    const timer = setTimeout(() => {
      this.notice.textContent = say('Not saved yet: this waits for the server, which may be busy with an import.');
    }, MILLISECONDS_BEFORE_SAYING_IT_WAITS);
    const state = await change(`/page/${action}`, { ...(needsVersion ? this.seen : { game: this.seen.game }), ...details }).finally(() => clearTimeout(timer));
    this.advance(state);
  }

  /** The computer's move may reach the server first. Then it is taken back too, as it would be a moment later. */
  async undo() {
    const known = this.state;
    if (!known.can_undo) return;
    try {
      await this.act('undo');
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== CONFLICT) throw error;
      await this.reply;
      if (this.state === known) throw error;
      await this.act('undo');
    }
  }

  async hint() {
    if (this.state.turn !== 'person') return;
    this.notice.textContent = say('Thinking…');
    const { move, words } = await ask('/page/hint', this.seen);
    this.draw();
    this.board.mark('better', move, this.state.board.mover);
    this.notice.textContent = withNames(this.state, words);
  }

  async offerDraw() {
    const isAgreed = await askFirst(this.buttons.draw, say('End the game in a draw?'), [[say('End it in a draw'), true]]);
    if (isAgreed) this.enqueue(() => this.act('draw'));
  }

  async resign() {
    /** @type {[string, Side][]} */
    const answers = (this.state.people ?? []).map((side) => [say('{0} resigns', nameOf(this.state, side)), side]);
    const side = await askFirst(this.buttons.resign, say('Who resigns?'), answers);
    if (side) this.enqueue(() => this.act('resign', { side }));
  }

  async putAway() {
    /** @type {[string, 'abandon' | 'discard'][]} */
    const answers = [[say('Keep it as abandoned'), 'abandon']];
    if (!this.state.can_undo) answers.push([say('Delete the game'), 'discard']);
    const answer = await askFirst(this.buttons.putAway, say('Put this game away with no result?'), answers);
    if (answer === 'abandon') this.enqueue(() => this.act('abandon'));
    if (answer === 'discard') this.enqueue(() => change('/page/discard', this.seen).then(() => redirect({ view: 'play' })));
  }

  /**
   * Shows a later state at once. The sowing, and then the computer's move or the end, follow unless something overtakes them.
   * @param {Playing} state
   */
  async advance(state) {
    const isNextPly = state.length === this.state.length + 1 && state.before.text === this.state.board.text;
    this.state = state;
    this.isGoingOn = state.turn !== 'person';
    this.draw();
    if (isNextPly) await this.board.sow(state.path, state.before);
    if (state.turn === 'person') return;
    await pause(MILLISECONDS_TO_SEE);
    await this.queue;
    if (!this.isOvertaken(state)) this.reply = this.goOn(state);
  }

  /** @param {Playing} state */
  isOvertaken(state) {
    return this.state !== state || this.signal.aborted;
  }

  /**
   * Asks for the computer's move, or ends the game.
   * @param {Playing} state
   */
  async goOn(state) {
    try {
      const next = await (state.turn === 'over' ? this.finish() : change('/page/reply', this.seen));
      if (next && !this.isOvertaken(state)) this.advance(next);
    } catch (error) {
      if (!this.isOvertaken(state)) this.isGoingOn = false;
      this.complain(error);
    }
  }

  async finish() {
    const id = String(this.state.id);
    const isWorthGrading = this.state.length > 0 && this.state.result !== '*';
    this.notice.textContent = isWorthGrading ? say('Grading…') : '';
    // If that fails, the viewer offers it again.
    if (isWorthGrading) await change('/page/grade', { game: id }).catch(() => {});
    if (!this.signal.aborted) redirect({ view: 'game', rules: this.state.rules, id, ply: 'losing' });
  }

  async look() {
    const known = this.state;
    try {
      /** @type {Playing} */
      const state = await ask('/page/playing', { game: String(known.id) });
      this.trouble.textContent = '';
      if (this.state !== known || this.waiting > 0 || this.signal.aborted) return;
      if (headingOf(state) !== headingOf(known)) refresh();
      else if (state.version !== known.version || state.turn !== 'person') this.advance(state);
    } catch (error) {
      const isGone = error instanceof Refusal && [NOT_FOUND, CONFLICT].includes(error.status);
      if (isGone && !this.signal.aborted) redirect({ view: 'play' });
      else this.trouble.textContent = capitalised(reasonOf(error));
    }
  }

  async keepLooking() {
    while (!this.signal.aborted) {
      if (this.waiting === 0 && !this.isGoingOn) await this.look();
      await pause(MILLISECONDS_BETWEEN_LOOKS);
    }
  }
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function playView(visit) {
  if (!visit.address.id) return newGameView(visit);
  /** @type {Playing} */
  const state = await ask('/page/playing', { game: visit.address.id });
  const sitting = new Sitting(state, await source().picture(state.rules), visit.signal);
  notePlayed(state);
  sitting.draw();
  sitting.keepLooking();
  if (sitting.board.shape === 'upright') setTimeout(() => sitting.board.seats.north.scrollIntoView());
  return [sitting.root];
}
