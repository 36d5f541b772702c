// Asks before a step that is hard to take back.
import { button, controls, element } from './dom.js';
import { say } from './words.js';

/**
 * It comes up in the half of the screen that the finger is not in, so a second tap cannot answer it.
 * @template T
 * @param {Element} asker the control that was used
 * @param {string} question
 * @param {[string, T][]} answers each with the words of its button, which say what it does
 * @param {Content[]} details
 * @returns {Promise<T | undefined>} nothing if it is cancelled
 */
export function askFirst(asker, question, answers, ...details) {
  const { top, bottom } = asker.getBoundingClientRect();
  const dialog = element('dialog', { class: top + bottom > innerHeight ? 'above' : 'below', 'aria-label': question });
  return new Promise((resolve) => {
    /** @type {T | undefined} */
    let chosen;
    const buttons = answers.map(([words, answer]) => button(words, () => {
      chosen = answer;
      dialog.close();
    }, { class: 'primary' }));
    const cancel = button(say('Cancel'), () => dialog.close());
    const leaving = new AbortController();
    addEventListener('hashchange', () => dialog.close(), { signal: leaving.signal });
    dialog.onclose = () => {
      leaving.abort();
      dialog.remove();
      resolve(chosen);
    };
    const list = details.length ? element('div', { class: 'details', tabindex: '0' }, ...details) : '';
    dialog.append(element('h2', {}, question), list, controls(...buttons, cancel));
    document.body.append(dialog);
    dialog.showModal();
    cancel.focus();
  });
}
