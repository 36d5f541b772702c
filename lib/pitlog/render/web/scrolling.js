// Back and Forward return to where the reader was. The browser cannot do that, since a view comes after its address.

/** @type {Map<number, number>} */
const places = new Map();
/** @type {number | undefined} */
let shownEntry;

history.scrollRestoration = 'manual';

/** Call it as soon as the address has changed. */
export function noteLeaving() {
  if (shownEntry !== undefined) places.set(shownEntry, scrollY);
  shownEntry = undefined;
}

/**
 * Where the reader was in this entry of the history, or nothing if it is new.
 * @type {() => number | undefined}
 */
export function noteArriving() {
  if (!history.state) history.replaceState({ entry: Math.random() }, '');
  shownEntry = history.state.entry;
  return places.get(history.state.entry);
}
