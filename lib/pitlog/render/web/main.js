// Shows the view that the address names, under the title, the tabs and the chooser of rules.
import { currentAddress, go, hrefOf, link, pick } from './address.js';
import { narrowScreen } from './board.js';
import { button, controls, element, labelled, reasonOf, remark, select } from './dom.js';
import { filterForm } from './filters.js';
import { allViews, firstView, queryOf } from './routes.js';
import { mayChange } from './server.js';
import { source } from './source.js';
import { acceptDroppedFiles } from './views/import.js';
import { gameCard } from './views/viewer.js';
import { capitalised, data, say } from './words.js';

/** @typedef {import('./routes.js').View} View */

const views = allViews();
const header = element('header', {});
const main = element('main', { tabindex: '-1' });
let presentVisit = new AbortController();
let presentSubject = '';

/** @type {(view: View, address: Address, contents: Contents) => Content} */
function rulesChooser(view, address, { rule_sets: ruleSets }) {
  if (!view.rules || ruleSets.length === 0) return '';
  /** @type {[string, string][]} */
  const choices = ruleSets.map((rules) => [rules, rules]);
  if (view.rules === 'any' && ruleSets.length > 1) choices.unshift(['', say('all')]);
  const chooser = select('rules', choices, address.rules ?? choices[0][0]);
  chooser.onchange = () => go({ ...address, rules: chooser.value, position: '', moves: '', before: '' });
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
 * @typedef {{head: Content[], body: Content[], subject: string}} Shown
 */

/** @type {(signal: AbortSignal) => Promise<Shown>} */
async function makeView(signal) {
  const contents = await source().contents();
  const address = currentAddress();
  if (!views.has(address.view)) address.view = firstView(contents);
  const view = /** @type {View} */ (views.get(address.view));
  const usualRules = contents.rule_sets[0] ?? contents.offered?.[0].rules;
  if (view.rules === 'one' && usualRules) address.rules ??= usualRules;

  document.title = contents.title ?? data.title;
  const head = [element('h1', {}, document.title), rulesChooser(view, address, contents),
    data.report?.selection ? element('p', { id: 'selection' }, data.report.selection) : '', tabs(view, address)];
  const subject = hrefOf(pick(address, address.view === 'player' ? ['view', 'player'] : ['view', 'id', 'before']));
  if (data.report && contents.games === 0) return { head, body: [element('section', {}, say('No games.'))], subject };
  const filter = view.filters?.length ? filterForm(address, view.filters, contents) : '';
  const cards = await view.make({ address, query: queryOf(view, address), contents, signal }).catch((error) => [troubleCard(error)]);
  return { head, body: [filter, ...cards], subject };
}

/** @type {(single: NonNullable<PageData['single']>, signal: AbortSignal) => Shown} */
const makeSingleGame = ({ game, picture, ply }, signal) => ({
  head: [element('h1', {}, data.title)],
  body: [gameCard(game, picture, { ply: String(ply), ...currentAddress() }, signal)],
  subject: '',
});

/**
 * A selector for the control that has the focus, by which to find its like in the next view.
 * @type {() => string | undefined}
 */
function focusedControl() {
  const attribute = ['name', 'data-focus'].find((name) => document.activeElement?.hasAttribute(name));
  return attribute && `[${attribute}="${CSS.escape(document.activeElement?.getAttribute(attribute) ?? '')}"]`;
}

/** @param {Shown} shown */
function present({ head, body, subject }) {
  const focused = focusedControl();
  const isSameSubject = subject === presentSubject;
  presentSubject = subject;
  // A step leaves the screen where it is, even while the view is shorter than it will be.
  main.style.minHeight = isSameSubject ? `${scrollY + innerHeight - main.offsetTop}px` : '';
  header.replaceChildren(...head);
  main.replaceChildren(...body);
  main.removeAttribute('aria-busy');
  if (!isSameSubject) scrollTo(0, 0);
  const again = focused && isSameSubject ? document.querySelector(focused) : null;
  (again instanceof HTMLElement ? again : main).focus({ preventScroll: true });
}

async function showAddress() {
  presentVisit.abort();
  presentVisit = new AbortController();
  const { signal } = presentVisit;
  main.setAttribute('aria-busy', 'true');
  const shown = data.single
    ? makeSingleGame(data.single, signal)
    : await makeView(signal).catch((error) => ({ head: [...header.children], body: [troubleCard(error)], subject: '' }));
  if (!signal.aborted) present(shown);
}

document.body.append(header, main, element('footer', {}, ...(data.report?.notes ?? []).map((note) => remark(note))));
addEventListener('hashchange', showAddress);
// A board that is long stands upright on a narrow screen.
narrowScreen.addEventListener('change', () => {
  if (main.querySelector('.play.long, .play.upright')) showAddress();
});
if (mayChange()) acceptDroppedFiles();
showAddress();
