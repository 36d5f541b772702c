// The changes that the database has been through. The latest can be taken back.
import { refresh } from '../address.js';
import { askFirst } from '../dialog.js';
import { card, controls, element, remark } from '../dom.js';
import { actionButton } from '../forms.js';
import { ask, change } from '../server.js';
import { watch } from '../watch.js';
import { number, say } from '../words.js';
import { listOfSome } from './games.js';

/**
 * The log has the command that made each change, in English.
 * @type {(command: string) => string}
 */
function commandInWords(command) {
  /** @type {[RegExp, (parts: string[]) => string][]} */
  const kinds = [
    [/^serve: import '?(.*?)'?$/, ([name]) => say('{0} was imported', name)],
    [/^import/, () => say('Files were imported')],
    [/^(?:serve: enter|record --moves)/, () => say('A game was entered')],
    [/^record/, () => say('Moves were played')],
    [/^serve: correct game (\d+)/, ([id]) => say('Game {0} was corrected', id)],
    [/^serve: (?:delete|discard) game (\d+)/, ([id]) => say('Game {0} was deleted', id)],
    [/^serve: rename (.*)/, ([names]) => say('A player was renamed: {0}', names)],
    [/^serve: pair round (\d+) of (.*)/, ([round, event]) => say('Round {0} of {1} was paired', round, event)],
    [/^db merge/, () => say('Another database was merged in')],
    [/^db rename/, () => say('A player was renamed')],
  ];
  for (const [pattern, words] of kinds) {
    const match = pattern.exec(command);
    if (match) return words(match.slice(1));
  }
  return say('Games were changed by a command');
}

/** @type {(logged: LoggedChange) => string} */
const countsOf = ({ added, changed, removed }) => [
  added ? say('games added: {0}', number(added)) : '',
  changed ? say('games changed: {0}', number(changed)) : '',
  removed ? say('games deleted: {0}', number(removed)) : ''].filter(Boolean).join(' · ');

/** @type {(latest: LoggedChange, added: SomeGames) => string} */
function whatUndoingDoes(latest, added) {
  if (added.total) return say('Remove these games ({0})', number(added.total));
  return latest.removed ? say('Bring the games back ({0})', number(latest.removed)) : say('Restore what was there before');
}

/** @type {(latest: LoggedChange, added: SomeGames) => HTMLElement} */
const undoButton = (latest, added) => actionButton(say('Take it back'), async (pressed) => {
  const question = say('Take this back? {0}.', commandInWords(latest.command));
  if (!await askFirst(pressed, question, [[whatUndoingDoes(latest, added), true]], ...await listOfSome(added))) return;
  await change('/page/undo-change', { change: String(latest.id) });
  refresh();
});

/** @type {(visit: Visit) => Promise<Content[]>} */
export async function historyView({ signal }) {
  /** @type {() => Promise<{total: number, changes: LoggedChange[], added_by_latest: SomeGames}>} */
  const look = () => ask('/page/changes');
  const answer = await look();
  watch(look, answer, signal);
  const items = answer.changes.map((logged, index) => {
    const time = new Date(logged.time).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });
    return element('li', {}, element('div', {}, commandInWords(logged.command), element('small', {}, [time, countsOf(logged)].filter(Boolean).join(' · '))),
      index === 0 ? controls(undoButton(logged, answer.added_by_latest)) : '');
  });
  return [card('history', say('History'),
    remark(items.length ? say('Changes are taken back one at a time, from the latest.') : say('Nothing has been changed yet.')),
    element('ol', { class: 'rows' }, ...items),
    answer.total > items.length ? remark(say('More that are not shown: {0}.', number(answer.total - items.length))) : '')];
}
