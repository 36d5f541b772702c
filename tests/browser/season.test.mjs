// A club's season from an empty database, with the page alone: on a desktop, and on a phone in Russian.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import {
  cells, DESKTOP, expectPresentable, fileAddress, folder, json, listed, open, PHONE, pitlog, press, root, serve, settled, stored, tidyUp, visit,
} from './support.mjs';

after(tidyUp);

const catalogue = readFileSync(`${root}/po/ru.po`, 'utf8');
const RUSSIAN = new Map([...catalogue.matchAll(/(?<!msgctxt.*)\nmsgid "(.+)"\nmsgstr "(.+)"/g)].map(([, english, russian]) => [english, russian]));

class Club {
  constructor(page, language, names) {
    Object.assign(this, { page, language, names, database: `${language}.db` });
  }

  say(english, ...values) {
    return (this.language === 'ru' ? RUSSIAN.get(english) : english).replace(/\{(\d)\}/g, (_, index) => values[index]);
  }

  /** The link or button with just these words. */
  press(...words) {
    return press(this.page, `:is(dialog, body:not(:has(dialog))) :is(a, button):text-is(${JSON.stringify(this.say(...words))}) >> nth=0`);
  }

  until(...words) {
    return this.page.waitForSelector(`main >> text=${this.say(...words)}`);
  }

  async look(name) {
    assert.doesNotMatch(await this.page.innerText('body'), /(^|\s)--[a-z]|search:\d|kalah/);
    await expectPresentable(this.page, `season-${this.language}-${name}`);
  }

  games() {
    return stored(this.database);
  }

  async importLastYear() {
    const { page, names } = this;
    const rows = names.flatMap((one, row) => names.filter((other) => other !== one)
      .map((other, column) => `${one};${other};${(row + column) % 3 ? '1-0' : '0-1'};0${1 + row}.0${1 + column}.2025`));
    const sheet = Buffer.from(['A;B;Who took it;When', ...rows].join('\n'));
    await this.press('Add');
    await page.setInputFiles('[name=file]', { name: 'last year.csv', mimeType: 'text/csv', buffer: sheet });
    await page.waitForSelector('.preview');
    await this.look('import-columns');
    for (const [name, value] of Object.entries({
      'column-south': 'A', 'column-north': 'B', 'column-result': 'Who took it', 'column-date': 'When', rules: 'kalah-home', 'date-order': 'dmy',
    })) {
      const before = await page.waitForSelector(`#import [name=${name}]`);
      await before.selectOption(value);
      await before.waitForElementState('hidden');
    }
    await this.until('Nothing is stored yet.');
    assert.deepEqual(this.games(), []);
    await this.look('import-rehearsed');
    await this.press('Add the new games ({0})', 20);
    await page.waitForSelector('.success');
    assert.deepEqual([this.games().length, this.games()[1].date], [20, '2025-02-01']);
  }

  async enterCarelessly() {
    const { page, names: [ann, bob] } = this;
    const save = async (fields, ...expected) => {
      for (const [name, value] of Object.entries(fields)) await page.fill(`#entry [name=${name}]`, value);
      await press(page, '#entry .primary');
      await this.until(...expected);
    };
    await save({ south: ann }, 'a name is missing');
    await save({ north: ann }, 'the same player is on both sides');
    await save({ north: bob.toLowerCase(), date: '31.09.2026', moves: '3 6' }, 'It is {0}', bob);
    await this.look('entry-namesake');
    await this.press('It is {0}', bob);
    await page.waitForSelector('[name=date][aria-invalid]');
    await save({ date: '03.09.2026' }, 'Save it as unfinished');
    await page.fill('#entry [name=moves]', '');
    await page.selectOption('#entry [name=result]', { label: this.say('{0} wins', ann) });
    await save({}, 'Saved as game {0}.', 21);
    await page.selectOption('#entry [name=result]', '1-0');
    await save({ south: ann, north: bob }, 'They played again: save it as another game');
    await page.selectOption('#entry [name=result]', '0-1');
    await save({ north: `${bob}x` }, 'Saved as game {0}.', 22);
    assert.deepEqual(this.games().slice(20).map(({ north, date }) => [north, date]), [[bob, '2026-09-03'], [`${bob}x`, '2026-09-03']]);
  }

  async tidy() {
    const { page, names: [, bob] } = this;
    await open(page, `view=player&player=${encodeURIComponent(`${bob}x`)}`);
    await page.fill('[name=to]', bob);
    await this.press('Rename');
    await this.press('Give all the games to {0}', bob);
    await page.waitForSelector(`#player h2:text-is("${bob}")`);
    await this.look('player');
    await press(page, '#player .tiles a[href*="outcome=won"]');
    const won = json('stats', 'games', this.database, '--player', bob, '--outcome', 'won', '--sort', 'date').games;
    assert.deepEqual(await listed(page), won.map(({ id }) => id));
    assert.equal(won[0].id, 22);
    await press(page, '.games a >> nth=0');
    await this.press('Delete this game');
    await page.waitForSelector('dialog .games');
    await this.look('delete');
    await this.press('Delete the game');
    await this.until('Game {0} was deleted', 22);
    assert.equal(this.games().length, 21);
    await this.look('history');
    await this.press('Take it back');
    await this.press('Bring the games back ({0})', 1);
    await page.waitForSelector(`text=${this.say('Game {0} was deleted', 22)}`, { state: 'detached' });
    assert.equal(this.games().length, 22);
  }

  async enterResults(results) {
    for (const [board, result] of results) {
      const chooser = await this.page.waitForSelector(`.boards li:nth-child(${board}) select`);
      await chooser.selectOption(result);
      await chooser.waitForElementState('hidden');
    }
  }

  async playABoard() {
    const { page } = this;
    await this.press('Play it here');
    await press(page, '[data-place=s1][role]');
    await page.waitForSelector('[data-place=n1][role]');
    await this.look('play');
    for (const side of ['south', 'north']) {
      const game = this.games().find(({ moves }) => moves.length > 0);
      await this.press('Resign');
      await this.press('{0} resigns', game[side]);
      await this.until('{0} wins', game[side === 'south' ? 'north' : 'south']);
      await page.waitForSelector('#game');
      if (side === 'north') break;
      await this.look('game');
      await this.press('Take back the ending');
      await this.press('Remove the result and play on');
      await page.waitForSelector('#play');
    }
    await this.press('To the tournament');
  }

  async runTournament() {
    const { page, names } = this;
    await this.press('Tournament');
    await page.fill('[name=event]', 'Example Cup');
    for (const name of names.slice(0, 4)) await page.check(`.ticks [value="${name}"]`);
    await page.fill('[name=players]', names[4]);
    await press(page, `summary:text-is("${this.say('Change the rules')}")`);
    await page.selectOption('.options [name=seeds]', '2');
    await page.selectOption('.options [name=pits]', '3');
    await page.check('.options [name=capture][value=empty]');
    await this.look('new-tournament');
    await this.press('Pair round {0}', 1);
    await this.until('It is paired once every result is in. Still to come: {0}.', 2);
    await this.look('round');
    await this.playABoard();
    await this.enterResults([[2, '-/+']]);
    for (const round of [2, 3]) {
      await this.press('Pair round {0}', round);
      await this.until('{0}, round {1}', 'Example Cup', round);
      await this.enterResults([[1, '1/2-1/2'], [2, '1-0']]);
    }
    await this.look('table');
    const games = this.games().slice(22);
    assert.deepEqual(games.map(({ result }) => result), ['1-0', '0-1', '1-0', '1/2-1/2', '1-0', '1-0', '1/2-1/2', '1-0', '1-0']);
    assert.deepEqual([...new Set(games.map(({ rules }) => rules))], ['kalah-empty:pits=3,seeds=2']);
    assert.equal(new Set(games.map(({ south, north }) => [south, north].sort().join())).size, 9);
    const table = json('stats', 'standings', this.database, '--event', 'Example Cup').standings;
    assert.deepEqual((await cells(page, '#standings')).map((row) => [row[0].split('\n')[1], Number(row.at(-2).replace('½', '.5'))]),
      table.map(({ name, buchholz }) => [name, buchholz]));
  }

  async saveReport() {
    const { page } = this;
    await this.press('Standings');
    await this.look('standings');
    // What the page hands to the browser's downloads.
    await page.evaluate(() => {
      URL.createObjectURL = (blob) => {
        window.saved = blob;
        return 'javascript:';
      };
    });
    await this.press('Save the report');
    await this.until('It is among your downloads, as report.html.');
    return page.evaluate(() => window.saved.text());
  }
}

for (const [language, device, names] of [
  ['en', DESKTOP, ['Ann', 'Bob', 'Cat', 'Dan', 'Eve'].map((name) => `${name} Example`)],
  ['ru', PHONE, ['Аня', 'Боря', 'Вера', 'Гоша', 'Даша'].map((name) => `${name} Пример`)],
]) {
  test(`a season with no terminal: ${language}`, async () => {
    const { link } = await serve(`${language}.db`, '--lang', language);
    await visit(link, device, async (page) => {
      const club = new Club(page, language, names);
      await club.importLastYear();
      await club.enterCarelessly();
      await club.tidy();
      await club.runTournament();
      writeFileSync(`${folder}/report.html`, await club.saveReport());
    });
    pitlog('db', 'check', `${language}.db`);
    await visit(fileAddress('report.html'), device, async (page) => {
      await settled(page);
      const text = await page.innerText('#ratings');
      assert.ok(text.includes(`${names[0].slice(0, names[0].indexOf(' ') + 2)}.`) && !text.includes(names[0]));
      assert.match(text, /\d{4}\s+[+−]\d+/);
      await expectPresentable(page, `season-${language}-report`);
    });
  });
}
