// A board that shows positions, and lets moves be chosen on it. It is told which those are: it knows no rules.
import { button, element, onFirstClick, pause } from './dom.js';
import { say, sideName } from './words.js';

export const narrowScreen = matchMedia('(max-width: 40rem)');

const MILLISECONDS_A_SEED = 170;
const LONGEST_SOWING = 1700;
const LONGEST_LAP_OF_A_RELAY = 900;

/**
 * The seeds on each pit and store, by their names in the picture.
 * @type {(view: BoardView) => Record<string, number>}
 */
const seedsOf = (view) => Object.fromEntries(view.seeds.flatMap((row, side) => row.map((seeds, pit) => ['sn'[side] + pit, seeds])));

/**
 * A pit, or two cells, or nothing for a move such as swap.
 * @type {(move: string, mover: Side | null) => string[]}
 */
function placesOfMove(move, mover) {
  if (move.includes('-')) return move.split('-');
  return /^\d+$/.test(move) ? [(mover === 'north' ? 'n' : 's') + move] : [];
}

export class Board {
  /**
   * @param {Picture} picture
   * @param {Partial<Record<Side, Content>>} players
   */
  constructor(picture, players = {}) {
    const upright = narrowScreen.matches ? picture.upright : undefined;
    this.shape = picture.upright ? 'long' : '';
    if (upright) this.shape = 'upright';
    this.holder = element('div', { class: 'holder' });
    this.holder.innerHTML = upright ?? picture.svg;
    this.holder.querySelector('title')?.remove();
    this.holder.firstElementChild?.setAttribute('role', 'group');
    this.groups = new Map([...this.holder.querySelectorAll('g')].map((group) => [group.dataset.place ?? '', group]));
    this.seats = {
      south: Board.seat('south', players.south, picture.upright ? say('red balls') : ''),
      north: Board.seat('north', players.north, picture.upright ? say('white balls') : ''),
    };
    /** Buttons for the moves that have no place on the board. */
    this.otherMoves = element('div', { class: 'controls' });
    /** It counts what is shown, so that a sowing knows when something else has taken its place. */
    this.showings = 0;
    /** @type {BoardView} */
    this.view = { text: '', mover: null, seeds: [], owners: {} };
  }

  /** @type {(side: Side, player: Content | undefined, colour: string) => HTMLElement} */
  static seat(side, player, colour) {
    const ball = colour ? element('span', { class: `swatch ball ${side}` }) : '';
    const details = [player ? sideName(side) : '', colour].filter(Boolean).join(', ');
    return element('p', { class: `seat ${side}` }, ball, element('b', {}, player || sideName(side)), details ? ` · ${details}` : '');
  }

  /**
   * The board between its players. `beside` stays next to it on any screen, and `rest` goes where there is room.
   * @param {Content[]} beside
   * @param {Content[]} rest
   */
  layOut(beside, rest) {
    return element('div', { class: `play ${this.shape}` }, this.seats.north, this.holder, this.seats.south,
      element('div', { class: 'beside' }, ...beside), element('div', { class: 'rest' }, ...rest));
  }

  isInView() {
    const { top, bottom } = this.holder.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  /**
   * It takes away all marks and offers. What differs from `before` is lit.
   * @param {BoardView} view
   */
  show(view, before = view) {
    this.view = view;
    this.showings += 1;
    this.holder.dataset.position = view.text;
    this.holder.firstElementChild?.setAttribute('aria-label', view.text);
    for (const [side, seat] of Object.entries(this.seats)) seat.classList.toggle('to-move', side === view.mover);
    this.draw(seedsOf(view), before);
    this.offer([], () => {});
  }

  /**
   * @param {Record<string, number>} seeds
   * @param {BoardView} before
   */
  draw(seeds, before, owners = this.view.owners) {
    const earlier = seedsOf(before);
    for (const [place, group] of this.groups) {
      const content = seeds[place];
      group.setAttribute('class', owners[place] ?? '');
      group.classList.toggle('changed', content !== earlier[place] || owners[place] !== before.owners[place]);
      group.querySelector('.count')?.replaceChildren(String(content));
      group.querySelectorAll('.seed').forEach((seed, index) => seed.classList.toggle('off', index >= content));
    }
  }

  /**
   * @param {'played' | 'better'} kind
   * @param {string | undefined} move
   * @param {Side | null} mover
   */
  mark(kind, move, mover) {
    for (const place of placesOfMove(move ?? '', mover)) this.groups.get(place)?.classList.add(kind);
  }

  /**
   * A pit is played by a click. A ball is lifted by one, and by the next put on a cell, or back.
   * @param {string[]} moves
   * @param {(move: string) => void} play
   */
  offer(moves, play, lifted = '') {
    /** @type {Map<string, () => void>} */
    const actions = new Map();
    const others = [];
    for (const move of moves) {
      const [from, to] = placesOfMove(move, this.view.mover);
      if (!from) {
        others.push(button(move === 'swap' ? say('Swap sides') : say('Pass'), onFirstClick(() => play(move))));
      } else if (!to) {
        actions.set(from, () => play(move));
      } else {
        actions.set(from, () => this.offer(moves, play, from === lifted ? '' : from));
        if (from === lifted) actions.set(to, () => play(move));
      }
    }
    this.otherMoves.replaceChildren(...others);
    this.holder.classList.toggle('has-lifted', lifted !== '');
    for (const [place, group] of this.groups) {
      group.classList.toggle('lifted', place === lifted);
      Board.makeButton(group, actions.get(place));
    }
  }

  /**
   * Until the next offer, the first tap on any pit goes to `take`.
   * @param {(side: Side, pit: string) => void} take
   */
  takeEarlyTap(take) {
    for (const [place, group] of this.groups) {
      if (!group.querySelector('.count')) continue;
      group.onclick = onFirstClick(() => {
        this.offer([], () => {});
        take(place.startsWith('s') ? 'south' : 'north', place.slice(1));
      });
    }
  }

  /**
   * With no action, it is no button any more.
   * @type {(group: SVGGElement, action: (() => void) | undefined) => void}
   */
  static makeButton(group, action) {
    const place = group.dataset.place ?? '';
    const seeds = group.querySelector('.count')?.textContent;
    const attributes = { role: 'button', tabindex: '0', 'aria-label': seeds ? say('pit {0}, seeds: {1}', place.slice(1), seeds) : place };
    for (const [name, value] of Object.entries(attributes)) {
      if (action) group.setAttribute(name, value);
      else group.removeAttribute(name);
    }
    group.onclick = action ? onFirstClick(action) : null;
    group.onkeydown = (event) => {
      if (!action || event.repeat || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      action();
    };
  }

  /**
   * Plays over how the position that is shown came from `before`. Each lap empties the first of its places, and drops a
   * seed on each of the others in turn. Offers stay in force meanwhile, and `show` cuts it short.
   * @param {string[][]} laps
   * @param {BoardView} before
   */
  async sow(laps, before) {
    if (laps.length === 0 || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const { showings } = this;
    const seeds = seedsOf(before);
    const draw = () => this.draw(seeds, before, before.owners);
    for (const [pit, ...falls] of laps) {
      const step = Math.min(MILLISECONDS_A_SEED, (laps.length > 1 ? LONGEST_LAP_OF_A_RELAY : LONGEST_SOWING) / (falls.length + 1));
      seeds[pit] = 0;
      draw();
      for (const place of falls) {
        await pause(step);
        if (showings !== this.showings) return;
        seeds[place] += 1;
        draw();
        this.groups.get(place)?.classList.add('falling');
      }
      await pause(2 * step);
      if (showings !== this.showings) return;
    }
    this.draw(seedsOf(this.view), before);
  }
}

/**
 * The keys act while `board` is on the screen, unless something is being typed or chosen.
 * @param {Board} board
 * @param {Record<string, () => void>} keys
 * @param {AbortSignal} signal
 */
export function listenToKeys(board, keys, signal) {
  /** @param {KeyboardEvent} event */
  const act = (event) => {
    const isTyping = event.target instanceof Element && event.target.matches('input, select, textarea');
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (!Object.hasOwn(keys, event.key) || isTyping || isShortcut || !board.isInView()) return;
    event.preventDefault();
    keys[event.key]();
  };
  document.addEventListener('keydown', act, { signal });
}
