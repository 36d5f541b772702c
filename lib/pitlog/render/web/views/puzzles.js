// Puzzles to solve on a board that faces the solver. The computer answers each move, right or wrong.
import { link, linkButton, noteInAddress } from '../address.js';
import { Board } from '../board.js';
import { button, card, controls, element, pause, remark } from '../dom.js';
import { playerName, rulesInWords } from '../names.js';
import { ask } from '../server.js';
import { capitalised, data, say, sideName } from '../words.js';

const HARDEST = 5;
const MILLISECONDS_A_PLY = 700;

class PuzzlePlay {
  /**
   * @param {Puzzle} puzzle
   * @param {Content[]} rest what stands beside the board
   */
  constructor(puzzle, rest) {
    this.puzzle = puzzle;
    this.board = new Board(puzzle.picture);
    this.status = element('p', { role: 'status' });
    this.stories = element('ol', { class: 'rows' });
    this.actions = controls();
    this.root = this.board.layOut([this.status, this.board.otherMoves, this.actions], [this.stories, ...rest]);
    this.root.classList.toggle('turned', puzzle.side === 'north');
    this.ask(0, capitalised(say('{0} to move and win.', sideName(puzzle.side))));
  }

  /** @type {(number: number, task: string, before?: BoardView) => void} */
  ask(number, task, before) {
    const step = this.puzzle.steps[number];
    this.board.show(step.board, before);
    this.board.offer(Object.keys(step.tries), (move) => this.answer(number, move));
    this.status.textContent = task;
    this.actions.replaceChildren(button(say('Show the move'), () => this.board.mark('better', step.solution, step.board.mover)));
  }

  /** @type {(number: number, move: string) => Promise<void>} */
  async answer(number, move) {
    const step = this.puzzle.steps[number];
    let before = step.board;
    this.actions.replaceChildren();
    this.stories.replaceChildren();
    for (const [index, { story, board }] of step.tries[move].entries()) {
      if (index > 0) await pause(MILLISECONDS_A_PLY);
      before = this.board.view;
      this.board.show(board, before);
      this.stories.append(element('li', {}, capitalised(story)));
    }
    if (move !== step.solution) {
      this.status.textContent = say('That does not win against best play.');
      this.actions.append(button(say('Try again'), () => {
        this.stories.replaceChildren();
        this.ask(number, say('Just one move wins.'));
      }));
    } else if (number + 1 < this.puzzle.steps.length) {
      this.ask(number + 1, say('Right. Now find the next move.'), before);
    } else {
      this.status.textContent = `${say('Solved.')} ${say('Best play: {0}.', this.puzzle.line)}`;
    }
  }
}

/** @type {(puzzles: Puzzle[], address: Address, ...more: Content[]) => HTMLElement} */
export function puzzlesCard(puzzles, address, ...more) {
  const title = address.player ? `${say('Puzzles')}: ${playerName(address.player)}` : say('Puzzles');
  if (puzzles.length === 0) return card('puzzles', title, remark(say('No puzzles in the graded games.')));
  const heading = element('span', {});
  const holder = element('div', {});
  /** @param {number} index */
  const show = (index) => {
    const puzzle = puzzles[index];
    noteInAddress({ ...address, number: String(index + 1) });
    heading.textContent = `${title}, ${say('{0} of {1}', index + 1, puzzles.length)} ${'★'.repeat(puzzle.difficulty).padEnd(HARDEST, '☆')}`;
    const place = say('Game {0}, ply {1}', puzzle.game, puzzle.ply);
    const source = data.live ? link({ view: 'game', id: String(puzzle.game), ply: String(puzzle.ply - 1) }, place) : place;
    const steps = controls(index > 0 ? button(say('Previous puzzle'), () => show(index - 1)) : '',
      index + 1 < puzzles.length ? button(say('Next puzzle'), () => show(index + 1)) : '', ...more);
    holder.replaceChildren(new PuzzlePlay(puzzle, [steps, remark(source, ` · ${rulesInWords(puzzle.rules)}`)]).root);
  };
  const wanted = Number(address.number) - 1;
  show(puzzles[wanted] ? wanted : 0);
  return card('puzzles', heading, holder);
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function puzzlesView({ address, query }) {
  const { player, kind, seed } = address;
  const { puzzles } = await ask('/page/puzzles', { ...query, player, kind, seed });
  const others = linkButton({ ...address, number: '', seed: String(Number(seed ?? 0) + 1) }, say('Other puzzles'));
  return [puzzlesCard(puzzles, address, others)];
}
