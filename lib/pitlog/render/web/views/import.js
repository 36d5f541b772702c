// Imports a log or a workbook that is chosen, or dropped anywhere on the page. Nothing is stored until it is rehearsed.
import { go, link } from '../address.js';
import { button, card, controls, element, remark } from '../dom.js';
import { faultsOfFile, outcomeOf } from '../forms.js';
import { upload } from '../server.js';
import { capitalised, data, number, say } from '../words.js';
import { ImportSettings } from './import_settings.js';

/**
 * Files that were dropped on another view wait here for this one.
 * @type {File[]}
 */
const droppedFiles = [];
/** @type {Importer | undefined} */
let importerInView;

/** @type {(outcome: Outcome) => string} */
function whatItDoes({ added = 0, changed = 0 }) {
  if (added && changed) return say('Add the new games ({0}) and change the stored ones ({1})', number(added), number(changed));
  return added ? say('Add the new games ({0})', number(added)) : say('Change the stored games ({0})', number(changed));
}

class Importer {
  /** @param {Contents} contents */
  constructor(contents) {
    this.file = { name: '', bytes: new ArrayBuffer(0) };
    /** It counts the requests, so that a late answer is not taken for the present one. */
    this.requests = 0;
    this.settings = new ImportSettings(contents, () => this.rehearse({}));
    const chooser = element('input', { type: 'file', name: 'file' });
    chooser.onchange = () => {
      this.take([...chooser.files ?? []]);
      chooser.value = '';  // so that the same file, mended, can be chosen again
    };
    this.status = element('div', { role: 'status' });
    this.faults = element('div', {});
    this.root = card('import', say('Import a file'),
      element('label', { class: 'drop' }, chooser, element('span', { class: 'button' }, say('Choose a file')),
        say('or drop it on the page: PGN, JSON Lines, CSV or a workbook. Games that are here already are not added again.')),
      this.status, this.settings.root, this.faults);
  }

  /** @param {File[]} files */
  async take([file, ...others]) {
    if (!file) return;
    try {
      if (others.length) throw new Error(say('Drop one file at a time.'));
      if (data.live && file.size > data.live.largest_upload) throw new Error(data.live.too_large.split('; ')[0]);
      if (file.name !== this.file.name) this.settings.reset();
      this.file = { name: file.name, bytes: await file.arrayBuffer() };
      await this.rehearse({});
    } catch (error) {
      await this.show(outcomeOf(error), {});
    }
  }

  /**
   * @param {string} path
   * @param {Address} decisions what the user has said of this file so far
   */
  send(path, decisions) {
    return upload(path, { ...this.settings.values(), ...decisions, name: this.file.name }, this.file.bytes);
  }

  /** @param {Address} decisions */
  async rehearse(decisions) {
    this.requests += 1;
    const request = this.requests;
    this.status.replaceChildren(remark(say('Reading {0}…', this.file.name)));
    const preview = await this.send('/page/preview', {}).catch(() => ({ sheets: [], rows: [] }));
    const outcome = await this.send('/page/import', { ...decisions, rehearse: 'true' }).catch(outcomeOf);
    if (request !== this.requests) return;
    this.settings.show(preview, outcome);
    await this.show(outcome, decisions);
  }

  /** @param {Address} decisions */
  async store(decisions) {
    this.status.replaceChildren(remark(say('Saving…')));
    /** @type {Outcome} */
    const outcome = await this.send('/page/import', decisions).catch(outcomeOf);
    if (outcome.error) {
      await this.show(outcome, decisions);
      return;
    }
    this.settings.root.hidden = true;
    this.faults.replaceChildren();
    this.status.replaceChildren(element('p', { class: 'success' }, say('Imported {0}.', outcome.summary ?? '')),
      element('p', {}, link({ view: 'games' }, say('Games')), ' · ', link({ view: 'history' }, say('Take it back'))));
  }

  /**
   * @param {Outcome} outcome of a rehearsal, or of an import that was refused
   * @param {Address} decisions
   */
  async show(outcome, decisions) {
    /** @type {(text: string, decision: Address) => HTMLElement} */
    const offer = (text, decision) => button(text, () => this.rehearse({ ...decisions, ...decision }));
    const offers = (outcome.offers ?? []).map(({ words, name, value }) => offer(words, { [name]: value }));
    if (outcome.added || outcome.changed) offers.push(button(whatItDoes(outcome), () => this.store(decisions), { class: 'primary' }));
    if (outcome.valid) offers.push(offer(say('Take only the valid games ({0})', number(outcome.valid)), { 'skip-invalid': 'true' }));
    if (outcome.deleted) offers.push(offer(say('Bring the deleted games back'), { restore: 'true' }));
    const verdict = outcome.added || outcome.changed ? say('Nothing is stored yet.') : say('There is nothing to store.');
    const headline = outcome.error
      ? element('p', { class: 'refusal' }, outcome.offers ? outcome.error : capitalised(outcome.error))
      : element('p', {}, element('b', {}, say('{0} has {1}.', this.file.name, outcome.summary ?? '')), ' ', verdict);
    const [firstFault = '', ...faults] = await faultsOfFile(outcome);
    this.status.replaceChildren(headline, firstFault, element('p', { class: 'comment' }, outcome.notes ?? ''), controls(...offers));
    this.faults.replaceChildren(...faults);
  }
}

/** @type {(visit: Visit) => HTMLElement} */
export function importCard({ contents, signal }) {
  const importer = new Importer(contents);
  importerInView = importer;
  signal.addEventListener('abort', () => { importerInView = undefined; });
  importer.take(droppedFiles.splice(0));
  return importer.root;
}

export function acceptDroppedFiles() {
  /** @type {(event: DragEvent) => boolean} */
  const hasFiles = (event) => event.dataTransfer?.types.includes('Files') ?? false;
  document.addEventListener('dragover', (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  document.addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const files = [...event.dataTransfer?.files ?? []];
    if (importerInView) {
      importerInView.take(files);
    } else {
      droppedFiles.splice(0, Infinity, ...files);
      go({ view: 'add' });
    }
  });
}
