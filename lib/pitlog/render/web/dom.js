// Makes elements. Users' text reaches the page only through these, as text nodes and values of attributes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} content
 */
export function element(tag, attributes, ...content) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...content);
  return made;
}

/** @type {(text: Content, action: (event: MouseEvent) => void, attributes?: Record<string, string>) => HTMLButtonElement} */
export const button = (text, action, attributes = {}) =>
  Object.assign(element('button', { type: 'button', ...attributes }, text), { onclick: action });

let lastClick = { x: NaN, y: NaN };

/**
 * The second click of a double click would land on what the first one brought up. A quick tap elsewhere is no such click.
 * @type {(action: () => void) => (event: MouseEvent) => void}
 */
export const onFirstClick = (action) => (event) => {
  const PIXELS_OF_A_SLIP = 12;
  const isInPlace = Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < PIXELS_OF_A_SLIP;
  lastClick = { x: event.clientX, y: event.clientY };
  if (event.detail <= 1 || !isInPlace) action();
};

/** @type {(id: string, title: Content, ...content: Content[]) => HTMLElement} */
export const card = (id, title, ...content) => element('section', { id }, element('h2', {}, title), ...content);

/** @type {(...content: Content[]) => HTMLElement} */
export const remark = (...content) => element('p', { class: 'faint' }, ...content);

/** @type {(...content: Content[]) => HTMLElement} */
export const controls = (...content) => element('div', { class: 'controls' }, ...content);

/** @type {(main: Content, lesser: Content) => HTMLElement} */
export const twoLines = (main, lesser) => element('div', {}, main, element('small', {}, lesser));

/**
 * The first cell of a row names it, and stays in view when the table scrolls.
 * @param {string} name
 * @param {Content[]} head
 * @param {Content[][]} rows
 */
export function table(name, head, rows) {
  const heading = head.map((text, column) => element('th', { scope: 'col', class: column === 0 ? 'name' : '' }, text));
  const body = rows.map(([first, ...others]) => element('tr', {},
    element('th', { scope: 'row', class: 'name' }, first), ...others.map((cell) => element('td', {}, cell))));
  return element('div', { class: 'scroll', tabindex: '0', role: 'group', 'aria-label': name },
    element('table', {}, element('thead', {}, element('tr', {}, ...heading)), element('tbody', {}, ...body)));
}

/**
 * It only illustrates figures that stand beside it.
 * @type {(...parts: [string, number][]) => HTMLElement}
 */
export const bar = (...parts) => element('div', { class: 'bar', 'aria-hidden': 'true' },
  ...parts.filter(([, size]) => size > 0).map(([kind, size]) => element('span', { class: kind, style: `flex: ${size * 1000}` })));

/** @type {(figures: [string, Content][]) => HTMLElement} */
export const tiles = (figures) => element('dl', { class: 'tiles' },
  ...figures.map(([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value))));

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const labelled = (label, control) => element('label', {}, element('span', {}, label), control);

/**
 * `chosen` is added to the choices if it is not among them.
 * @param {string} name
 * @param {[string, string][]} choices each a value and its text
 * @param {string} chosen
 */
export function select(name, choices, chosen) {
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  const made = element('select', { name }, ...all.map(([value, text]) => element('option', { value }, text)));
  made.value = chosen;
  return made;
}

/** @type {(type: 'checkbox' | 'radio', name: string, value: string, isChecked: boolean, words: string) => HTMLElement} */
export const tick = (type, name, value, isChecked, words) => element('label', { class: 'tick' },
  Object.assign(element('input', { type, name, value }), { checked: isChecked }), words);

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => { setTimeout(resolve, milliseconds); });

/** @type {(error: unknown) => string} */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
