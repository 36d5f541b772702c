// The opening explorer: a position, what was played in it, what each move is worth, and its games.
import { currentAddress, go, link } from '../address.js';
import { Board, listenToKeys, narrowScreen } from '../board.js';
import { bar, button, card, element, onFirstClick, pause, reasonOf, remark, table, twoLines } from '../dom.js';
import { playerName } from '../names.js';
import { ask } from '../server.js';
import { source } from '../source.js';
import { capitalised, data, interval, number, percent, say, sideName, signed, wonDrawnLost } from '../words.js';
import { latestGamesCard } from './games.js';

// In seconds. Each look is short, so that the next position never waits long for the solver.
const LOOKS = [0.1, 0.4, 1, 2, 2, 2, 2, 2, 2];
const MILLISECONDS_BEFORE_LOOKING = 200;

/** @type {(value: Value) => string} */
const valueText = (value) => (typeof value === 'number' ? signed(value) : { win: say('win'), draw: say('draw'), loss: say('loss') }[value]);

/** @type {(rows: OpeningRow[]) => boolean} */
const hasRatings = (rows) => rows.some((row) => row.rating);

class MovesTable {
  /**
   * @param {Opening} opening
   * @param {Side} mover
   * @param {(move: string) => void} play
   */
  constructor({ games, moves }, mover, play) {
    this.values = new Map(moves.map((row) => [row.move, element('span', { class: 'value' }, row.perfect === null ? '' : valueText(row.perfect))]));
    const other = mover === 'south' ? 'north' : 'south';
    /** @type {[Content, (row: OpeningRow) => Content][]} */
    const columns = [
      [say('move'), (row) => button(row.written ?? row.move, onFirstClick(() => play(row.move)))],
      [say('games'), (row) => (row.games ? twoLines(number(row.games), percent(row.games / games)) : '0')],
      [say('won, drawn, lost'), (row) => (row.games
        ? twoLines(bar(['won', row[mover]], ['drawn', row.draws], ['lost', row[other]]), wonDrawnLost(row[mover], row.draws, row[other]))
        : '')],
      [twoLines(say('score'), '95%'), (row) => twoLines(percent(row.score_share), interval(row))],
    ];
    if (hasRatings(moves)) columns.push([say('rating'), (row) => String(row.rating ?? '')]);
    /** @type {typeof columns} */
    const leads = [];
    if (data.live || moves.some((row) => row.perfect !== null)) leads.push([say('value'), (row) => this.values.get(row.move) ?? '']);
    if (moves.some((row) => row.margin !== null)) leads.push([say('margin'), (row) => (row.margin === null ? '' : signed(row.margin, 1))]);
    if (leads.length === 2 && narrowScreen.matches) {
      const [[valueName, valueOf], [marginName, marginOf]] = leads;
      columns.push([twoLines(valueName, marginName), (row) => twoLines(valueOf(row), marginOf(row))]);
    } else {
      columns.push(...leads);
    }
    this.root = table(say('Openings'), columns.map(([name]) => name), moves.map((row) => columns.map(([, cell]) => cell(row))));
    this.proved = new Set(moves.filter((row) => row.perfect !== null).map((row) => row.move));
  }

  /**
   * What is proved stays, though a later look may not get as far.
   * @param {Analysis} analysis
   */
  showValues({ moves }) {
    for (const { move, value, exact, plies } of moves) {
      if (!exact && this.proved.has(move)) continue;
      if (exact) this.proved.add(move);
      this.values.get(move)?.replaceChildren((exact ? '' : '~') + valueText(value), plies ? element('small', {}, say('plies: {0}', plies)) : '');
    }
  }

  isProved() {
    return this.proved.size === this.values.size;
  }
}

/** @type {(query: Address, moves: MovesTable, status: HTMLElement, signal: AbortSignal) => Promise<void>} */
async function deepen(query, moves, status, signal) {
  status.textContent = say('Analysing… A ~ marks an estimate.');
  await pause(MILLISECONDS_BEFORE_LOOKING);
  for (const seconds of LOOKS) {
    if (signal.aborted) return;
    moves.showValues(await ask('/api/analyze/position', { ...query, time: String(seconds) }));
    if (moves.isProved()) break;
  }
  status.textContent = moves.isProved() ? say('Each value is proved.') : say('A ~ marks an estimate.');
}

/** @type {(address: Address, line: string[]) => HTMLElement} */
function trailOf(address, line) {
  const steps = [say('Start'), ...line].map((text, plies) => link({ ...address, moves: line.slice(0, plies).join(' ') }, text));
  steps[line.length].setAttribute('aria-current', 'step');
  return element('div', { class: 'controls trail' }, ...steps);
}

/** @type {(step: Step) => string} */
function storyOf({ board: { mover }, opening }) {
  const turn = mover ? capitalised(say('{0} to move', sideName(mover))) : say('The game is over');
  if (!opening) return `${turn}. ${say('This position is too rare for the report.')}`;
  const imposed = opening.imposed ?? 0;
  if (opening.games + imposed === 0) return `${turn}. ${say('No game has come here.')}`;
  const count = say('Games: {0}, of which {1} stopped here.', number(opening.games + imposed), number(opening.ended));
  return `${turn}. ${count} ${imposed ? say("The table leaves out those whose move here was imposed by a match's opening: {0}.", number(imposed)) : ''}`;
}

/** @type {(address: Address, shown: Side) => HTMLElement} */
function sideChooser(address, shown) {
  const links = [link({ ...address, side: '' }, say('moving first')), link({ ...address, side: 'north' }, say('moving second'))];
  links[shown === 'south' ? 0 : 1].setAttribute('aria-current', 'true');
  return element('div', { class: 'controls trail' }, `${playerName(address.player)}:`, ...links);
}

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function explorerView({ address, query: filter, signal }) {
  // A player has a repertoire on each side, as in the command.
  const side = address.side === 'north' ? 'north' : 'south';
  const choosesSide = filter.player && !filter.south && !filter.north;
  const query = choosesSide ? { ...filter, [side]: filter.player } : filter;
  const step = await source().step(query);
  const picture = await source().picture(query.rules);
  const line = address.moves?.split(' ') ?? [];
  const { mover } = step.board;
  /** @param {string} move */
  const play = (move) => go({ ...address, ...currentAddress(), moves: [...line, move].join(' ') });
  const back = () => go({ ...address, moves: line.slice(0, -1).join(' ') });

  const board = new Board(picture, { south: query.south && playerName(query.south), north: query.north && playerName(query.north) });
  board.show(step.board, step.before);
  const rows = step.opening?.moves ?? [];
  board.offer(rows.map((row) => row.move), play);
  listenToKeys(board, {
    ...(line.length ? { ArrowLeft: back, Backspace: back, Home: () => go({ ...address, moves: '' }) } : {}),
    ...(rows.length ? { ArrowRight: () => play(rows[0].move) } : {}),
  }, signal);

  /** @type {Content[]} */
  const figures = [];
  if (mover && step.opening && rows.length) {
    const moves = new MovesTable(step.opening, mover, play);
    const status = element('span', { id: 'analysis' });
    const meanings = [say('The figures are for {0}.', sideName(mover))];
    if (picture.has_margins) meanings.push(say('The margin is the mean final lead.'));
    if (data.live || moves.proved.size > 0) meanings.push(say('The value is what perfect play would give.'));
    figures.push(moves.root, remark(meanings.join(' '), ' ', status));
    const position = { rules: query.rules, position: query.position, moves: query.moves };
    if (data.live) deepen(position, moves, status, signal).catch((error) => status.replaceChildren(reasonOf(error)));
  }

  // The board does not wait for the games.
  const games = element('div', {});
  (hasRatings(rows)
    ? latestGamesCard({ ...query, sort: 'rating' }, say("The strongest players' games with this position"))
    : latestGamesCard(query, say('Games with this position')))
    .then((list) => games.append(list), (error) => games.append(remark(reasonOf(error))));
  const beside = [element('p', { role: 'status' }, storyOf(step)), board.otherMoves, trailOf(address, line),
    remark(say('Choose a marked pit or ball, or a move. The key ← goes back.'))];
  return [card('openings', say('Openings'), choosesSide ? sideChooser(address, side) : '', board.layOut(beside, figures)), games];
}
