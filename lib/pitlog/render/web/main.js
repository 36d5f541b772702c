// Shows the view that the address names, under the title, the tabs and the chooser of rules.
import { currentAddress, go, hrefOf, link, pick } from './address.js';
import { narrowScreen } from './board.js';
import { button, controls, element, labelled, pause, reasonOf, remark, select } from './dom.js';
import { FilterForm } from './filters.js';
import { rulesInWords } from './names.js';
import { allViews, firstView, queryOf } from './routes.js';
import { noteArriving, noteLeaving } from './scrolling.js';
import { mayChange } from './server.js';
import { source } from './source.js';
import { acceptDroppedFiles } from './views/import.js';
import { puzzlesCard } from './views/puzzles.js';
import { gameCard } from './views/viewer.js';
import { capitalised, data, say } from './words.js';

/** @typedef {import('./routes.js').View} View */

const views = allViews();
const header = element('header', {});
const filterHolder = element('div', {});
const cardHolder = element('div', {});
const main = element('main', { tabindex: '-1' }, filterHolder, cardHolder);
let presentVisit = new AbortController();
let presentSubject = '';
/** @type {FilterForm | undefined} */
let filterForm;
/** @type {Promise<unknown>} */
let pointerIsUp = Promise.resolve();

/** @type {(view: View, address: Address, contents: Contents) => Content} */
function rulesChooser(view, address, { rule_sets: ruleSets }) {
  if (!view.rules || ruleSets.length === 0) return '';
  /** @type {[string, string][]} */
  const choices = ruleSets.map((rules) => [rules, rulesInWords(rules)]);
  if (view.rules === 'any' && ruleSets.length > 1) choices.unshift(['', say('all')]);
  const chooser = select('rules', choices, address.rules ?? choices[0][0]);
  chooser.onchange = () => go({ ...address, rules: chooser.value, position: '', moves: '', offset: '' });
  return labelled(say('Rules'), chooser);
}

/** @type {(shown: View, address: Address) => HTMLElement} */
function tabs(shown, address) {
  // A player's page has its player in the address, and that is no filter of the next view.
  const kept = pick(address, ['rules', ...shown.filters ?? []]);
  const links = [...views].filter(([, view]) => view.title).map(([name, view]) => {
    const tab = link({ view: name, ...queryOf(view, kept) }, view.title ?? '');
    if (name === shown.tab) tab.setAttribute('aria-current', 'page');
    return tab;
  });
  return element('nav', {}, ...links);
}

/** @type {(error: unknown) => HTMLElement} */
const troubleCard = (error) => element('section', { id: 'trouble' },
  element('p', { class: 'refusal', role: 'alert' }, capitalised(reasonOf(error))),
  controls(button(say('Back'), () => history.back()), data.live ? button(say('Try again'), showAddress) : ''));

/**
 * `subject` stays the same through the steps within a view, such as a move in the explorer.
 * @typedef {{head: Content[], body: Content[], subject: string, filter?: {keys: string[], address: Address, contents: Contents}}} Shown
 */

/**
 * For a view of one rule set whose address names none: that of the latest game that it is about, or else the most played.
 * @type {(query: Address, contents: Contents) => Promise<string | undefined>}
 */
async function rulesMeant(query, contents) {
  const isNarrow = contents.rule_sets.length > 1 && Object.keys(query).length > 0 && data.live;
  const latest = isNarrow ? await source().games({ ...query, limit: '1' }).catch(() => undefined) : undefined;
  return latest?.games[0]?.rules ?? contents.rule_sets[0] ?? contents.usual_rules;
}

/** @type {(signal: AbortSignal) => Promise<Shown>} */
async function makeView(signal) {
  const address = currentAddress();
  const contents = await source().contents();
  if (!views.has(address.view)) address.view = firstView(contents);
  const view = /** @type {View} */ (views.get(address.view));
  if (view.rules === 'one') address.rules ??= await rulesMeant(pick(address, view.filters ?? []), contents) ?? '';

  document.title = contents.title ?? data.title;
  const head = [element('h1', {}, document.title), rulesChooser(view, address, contents),
    data.report?.selection ? element('p', { id: 'selection' }, data.report.selection) : '', tabs(view, address)];
  const subject = hrefOf(pick(address, ['view', 'id', 'offset', ...view.subject ?? []]));
  if (data.report && contents.games === 0) return { head, body: [element('section', {}, say('No games.'))], subject };
  const body = await view.make({ address, query: queryOf(view, address), contents, signal }).catch((error) => [troubleCard(error)]);
  return { head, body, subject, filter: view.filters?.length ? { keys: view.filters, address, contents } : undefined };
}

/**
 * A page that is one game or some puzzles has no views.
 * @type {(signal: AbortSignal) => Shown | undefined}
 */
function makeOnlyCard(signal) {
  const { single, puzzles } = data;
  const only = single ? gameCard(single.game, single.picture, { ply: String(single.ply), ...currentAddress() }, signal) : puzzles && puzzlesCard(puzzles, currentAddress());
  return only && { head: [element('h1', {}, data.title)], body: [only], subject: '' };
}

/**
 * A selector for the control that has the focus, by which to find its like in the next view.
 * @type {() => string | undefined}
 */
function focusedControl() {
  const attribute = ['name', 'data-focus'].find((name) => document.activeElement?.hasAttribute(name));
  return attribute && `[${attribute}="${CSS.escape(document.activeElement?.getAttribute(attribute) ?? '')}"]`;
}

/** @param {Shown['filter']} filter */
function presentFilter(filter) {
  if (filter?.address.view !== filterForm?.view) {
    filterForm = filter && new FilterForm(filter.keys, filter.address, filter.contents);
    filterHolder.replaceChildren(filterForm?.root ?? '');
  }
  if (filter) filterForm?.update(filter.address, filter.contents);
}

/** @param {Shown} shown */
function present({ head, body, subject, filter }) {
  const focused = focusedControl();
  const isSameSubject = subject === presentSubject;
  presentSubject = subject;
  // A step leaves the screen where it is, and Back where it was, even while the view is shorter than it will be.
  const place = noteArriving() ?? (isSameSubject ? scrollY : 0);
  main.style.minHeight = place > 0 ? `${place + innerHeight - main.offsetTop}px` : '';
  header.replaceChildren(...head);
  presentFilter(filter);
  cardHolder.replaceChildren(...body);
  main.removeAttribute('aria-busy');
  scrollTo(0, place);
  if (filterHolder.contains(document.activeElement)) return;
  const again = focused && isSameSubject ? document.querySelector(focused) : null;
  (again instanceof HTMLElement ? again : main).focus({ preventScroll: true });
}

/**
 * Pressing on something can end the typing in a filter. The view then waits, or the click would land on nothing.
 * @param {PointerEvent} event
 */
function waitForRelease({ target }) {
  const LONGEST_PRESS = 1500;
  if (!filterHolder.querySelector('input:focus') || target instanceof HTMLSelectElement) return;
  const clicked = new Promise((resolve) => { addEventListener('click', () => setTimeout(resolve, 50), { once: true }); });
  pointerIsUp = Promise.race([clicked, pause(LONGEST_PRESS)]);
}

async function showAddress() {
  noteLeaving();
  presentVisit.abort();
  presentVisit = new AbortController();
  const { signal } = presentVisit;
  main.setAttribute('aria-busy', 'true');
  const shown = makeOnlyCard(signal)
    ?? await makeView(signal).catch((error) => ({ head: [...header.children], body: [troubleCard(error)], subject: '' }));
  await pointerIsUp;
  if (!signal.aborted) present(shown);
}

document.body.append(header, main, element('footer', {}, ...(data.report?.notes ?? []).map((note) => remark(note))));
addEventListener('hashchange', showAddress);
addEventListener('pointerdown', waitForRelease);
// A board that is long stands upright on a narrow screen.
narrowScreen.addEventListener('change', () => {
  if (main.querySelector('.play.long, .play.upright')) showAddress();
});
if (mayChange()) acceptDroppedFiles();
showAddress();
