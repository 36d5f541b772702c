// A game in progress. The board only ever shows what the server has stored, and looks each second for others' moves.
import { redirect } from '../address.js';
import { Board } from '../board.js';
import { button, card, controls, element, onFirstClick, pause, reasonOf, remark } from '../dom.js';
import { ask, change, CONFLICT, NO_ANSWER, Refusal } from '../server.js';
import { source } from '../source.js';
import { capitalised, nameOf, say } from '../words.js';
import { detailsOf } from './games.js';
import { newGameView } from './new_game.js';

const MILLISECONDS_BETWEEN_LOOKS = 1000;
// So that a person sees their own move before the answer, and the last position before the grades.
const MILLISECONDS_TO_SEE = 500;

class Sitting {
  /**
   * @param {Playing} state
   * @param {Picture} picture
   * @param {AbortSignal} signal
   */
  constructor(state, picture, signal) {
    this.state = state;
    this.signal = signal;
    /** While it is, nothing is offered, and the server is not asked for news. */
    this.isBusy = false;
    this.board = new Board(picture, { south: state.south, north: state.north });
    this.turn = element('p', { class: 'turn', role: 'status' });
    this.story = remark();
    this.notice = element('p', { class: 'notice', role: 'status' });
    this.trouble = element('p', { class: 'refusal', role: 'alert' });
    this.actions = controls();
    const beside = [this.turn, this.story, this.notice, this.trouble, this.board.otherMoves, this.actions];
    this.root = card('play', say('{0} against {1}', nameOf(state, 'south'), nameOf(state, 'north')),
      this.board.layOut(beside, []), remark(detailsOf(state).join(' · '), ' · ', say('Each move is saved at once.')));
  }

  /** What names the game as this page has seen it. */
  get seen() {
    return { game: String(this.state.id), version: this.state.version };
  }

  draw() {
    const { board, before, story, length, turn, ending, advice } = this.state;
    this.board.show(board, before);
    this.story.textContent = length ? `${length}. ${story}` : '';
    this.notice.textContent = advice ?? '';
    const mover = nameOf(this.state, board.mover ?? 'south');
    this.turn.textContent = { person: say('To move: {0}', mover), computer: say('{0} is thinking…', mover), over: capitalised(ending) }[turn];
    this.offer();
  }

  offer() {
    const isOffered = this.state.turn === 'person' && !this.isBusy;
    this.board.offer(isOffered ? this.state.legal ?? [] : [], (move) => this.act('move', { move }));
    const buttons = [
      this.state.can_undo === false
        ? button(say('Discard the game'), () => this.confirm(say('Delete this game?'), () => this.discard()))
        : button(say('Undo'), onFirstClick(() => this.act('undo'))),
      button(say('Hint'), () => this.hint()),
      button(say('Draw'), () => this.confirm(say('End the game in a draw?'), () => this.act('draw'))),
      button(say('Resign'), () => this.confirm(say('Does {0} resign?', nameOf(this.state, this.state.board.mover ?? 'south')), () => this.act('resign'))),
    ];
    for (const each of buttons) each.disabled = !isOffered;
    this.actions.replaceChildren(...buttons);
  }

  /**
   * @param {string} question
   * @param {() => void} action
   */
  confirm(question, action) {
    const no = button(say('No'), onFirstClick(() => this.offer()));
    this.actions.replaceChildren(element('b', {}, question), button(say('Yes'), onFirstClick(action), { class: 'primary' }), no);
    no.focus();
  }

  /**
   * One thing at a time. If another browser was first, the next look brings its move.
   * @param {() => Promise<void>} work
   */
  async alone(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.offer();
    try {
      await work();
    } catch (error) {
      const status = error instanceof Refusal ? error.status : undefined;
      const place = status === NO_ANSWER ? this.trouble : this.notice;
      if (status !== CONFLICT) place.textContent = capitalised(reasonOf(error));
    }
    this.isBusy = false;
    this.offer();
  }

  /**
   * @param {'move' | 'undo' | 'draw' | 'resign'} action
   * @param {Record<string, string>} details
   */
  act(action, details = {}) {
    return this.alone(async () => this.advance(await change(`/page/${action}`, { ...this.seen, ...details })));
  }

  hint() {
    return this.alone(async () => {
      this.notice.textContent = say('Thinking…');
      const { move, words } = await ask('/page/hint', this.seen);
      this.board.show(this.state.board, this.state.before);
      this.board.mark('better', move, this.state.board.mover);
      this.notice.textContent = words;
    });
  }

  discard() {
    return this.alone(async () => {
      await change('/page/discard', this.seen);
      redirect({ view: 'play' });
    });
  }

  /**
   * Shows a later state, and then the computer's moves or the end that follow it.
   * @param {Playing} state
   */
  async advance(state) {
    const isNextPly = state.length === this.state.length + 1 && state.before.text === this.state.board.text;
    if (isNextPly) await this.board.sow(state.path);
    this.state = state;
    this.draw();
    if (state.turn === 'person') return;
    await pause(MILLISECONDS_TO_SEE);
    if (this.signal.aborted) return;
    if (state.turn === 'over') await this.finish();
    else await this.advance(await change('/page/reply', this.seen));
  }

  async finish() {
    const id = String(this.state.id);
    this.notice.textContent = say('Grading…');
    // If that fails, the viewer offers it again.
    if (this.state.length > 0) await change('/page/grade', { game: id }).catch(() => {});
    if (!this.signal.aborted) redirect({ view: 'game', id, ply: 'losing' });
  }

  async look() {
    const known = this.state;
    try {
      /** @type {Playing} */
      const state = await ask('/page/playing', { game: String(known.id) });
      this.trouble.textContent = '';
      const isOvertaken = this.state !== known;
      const isNews = state.version !== known.version || state.turn !== 'person';
      if (isNews && !isOvertaken) await this.alone(() => this.advance(state));
    } catch (error) {
      this.trouble.textContent = capitalised(reasonOf(error));
    }
  }

  async keepLooking() {
    while (!this.signal.aborted) {
      if (!this.isBusy) await this.look();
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
  sitting.draw();
  sitting.keepLooking();
  return [sitting.root];
}
