// Uses the page of `pitlog serve` in Chromium, and looks at what the database then holds.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  cells, choose, DESKTOP, expectPresentable, HOSTILE, json, listed, makeLargeClub, open, PHONE, pitlog, press, root, serve, settled, shown,
  stored, tidyUp, visit,
} from './support.mjs';

after(tidyUp);

const positionAfter = (rules, moves) => json('replay', '--rules', rules, '--moves', moves).plies.at(-1).position;
const untilShown = (page, position) => page.waitForSelector(`.holder[data-position="${position}"]`);
const untilOffered = (page) => page.waitForSelector('#play .board [role=button] >> nth=0');

async function start(page, rules, north) {
  await open(page, `view=play&rules=${rules}`);
  await page.fill('[name=south]', 'Example Ann');
  await (north.computer ? page.selectOption('[name=north-computer]', north.computer) : page.fill('[name=north]', north.name));
  await press(page, '#new-game .primary');
  await untilOffered(page);
}

async function drop(page, name, text) {
  await page.evaluate(([fileName, content]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], fileName));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, text]);
}

test('a game against the computer, by touch, is graded and shown when it ends', async () => {
  const { link } = await serve('family.db', '--listen', '127.0.0.1');
  await visit(link, { ...PHONE, reducedMotion: 'reduce' }, async (page) => {
    assert.ok(await page.isVisible('#new-game'));
    await start(page, 'kalah:pits=3,seeds=2', { computer: 'perfect' });
    await press(page, 'text=Hint');
    const values = json('analyze', 'position', '--rules', 'kalah:pits=3,seeds=2');
    const hinted = await page.locator('.board .better').getAttribute('data-place');
    assert.equal(values.moves.find(({ move }) => `s${move}` === hinted).value, values.value);
    await press(page, '[data-place=s1]');
    await press(page, 'button:enabled >> text=Undo');
    await untilShown(page, '2,2,2/2,2,2 0-0 s');
    while (await page.waitForSelector('#game, #play .board [role=button] >> nth=0') && !await page.isVisible('#game')) {
      await press(page, '.board [role=button] >> nth=0');
    }
    const game = json('replay', 'family.db');
    assert.deepEqual([game.south, game.north, game.result], ['Example Ann', 'perfect', '0-1']);
    assert.ok(game.plies.every((ply) => ply.side === 'south' || ply.loss === 0));
    assert.match(await page.innerText('.losing'), new RegExp(`Example Ann lost the game at ply ${game.losing_move.ply},`));
    await expectPresentable(page, 'phone-lost');
  });
});

test("Undo is not lost when the computer's move reaches the server first", async () => {
  const { link } = await serve('undo.db');
  await visit(link, DESKTOP, async (page) => {
    await start(page, 'kalah:pits=3,seeds=2', { computer: 'perfect' });
    const undoing = page.waitForRequest('**/page/undo*');
    const replied = new Promise((resolve) => {
      page.route('**/page/reply*', async (route) => {
        const response = await route.fetch();
        resolve();
        await (await undoing).response();
        await route.fulfill({ response });
      }, { times: 1 });
    });
    await press(page, '[data-place=s1]');
    await replied;
    await press(page, 'button:enabled >> text=Undo');
    await untilShown(page, '2,2,2/2,2,2 0-0 s');
    assert.deepEqual(json('replay', 'undo.db').plies, []);
  });
});

test('two browsers play one game, through a killed server', async () => {
  const rules = 'kalah:seeds=2';
  const server = await serve('table.db');
  await visit(server.link, DESKTOP, async (south) => {
    await start(south, rules, { name: HOSTILE });
    await expectPresentable(south, 'desktop-play');
    await visit(server.link, PHONE, async (north) => {
      await press(north, '#unfinished a');
      await south.evaluate(() => {
        window.falls = [];
        const note = () => window.falls.push(document.querySelector('.falling')?.dataset.place);
        new MutationObserver(note).observe(document.querySelector('.board'), { subtree: true, attributeFilter: ['class'] });
      });
      await south.dblclick('[data-place=s2]', { delay: 30 });
      await untilShown(north, positionAfter(rules, '2'));
      await untilShown(south, positionAfter(rules, '2'));
      assert.deepEqual([...new Set(await south.evaluate(() => window.falls.filter(Boolean)))], ['s3', 's4']);
      await untilOffered(north);

      await server.kill();
      await press(north, '[data-place=n1]');
      await north.waitForSelector('.refusal >> text=The server does not answer');
      assert.equal(await shown(north), positionAfter(rules, '2'));
      assert.deepEqual(stored('table.db')[0].moves, ['2']);
      await serve('table.db', '--port', server.port);
      await press(north, '[data-place=n1][role]');
      await untilShown(south, positionAfter(rules, '2 1'));
      await south.reload();
      await untilShown(south, positionAfter(rules, '2 1'));
      await expectPresentable(north, 'phone-play');

      await press(south, 'text=Resign');
      await press(south, 'button:text-is("Cancel")');
      await press(south, 'button:text-is("Draw")');
      assert.equal(stored('table.db')[0].result, '*');
      await press(south, 'dialog .primary');
      await north.waitForSelector('#game >> text=Draw, by agreement');
      assert.equal(await north.locator('img').count(), 0);
    });
  });
  assert.deepEqual(stored('table.db').map(({ moves, result, north }) => [moves, result, north]), [[['2', '1'], '1/2-1/2', HOSTILE]]);
});

test("a player's page leads to puzzles of the wins that were missed", async () => {
  pitlog('record', 'missed.db', '--rules', 'kalah:pits=4,seeds=2', '--south', 'Sam=random', '--north', 'random', '--games', 20, '--seed', 1);
  pitlog('analyze', 'games', 'missed.db');
  const { puzzles } = json('analyze', 'puzzles', 'missed.db', '--player', 'Sam', '--missed', '--sample', 10);
  const { link } = await serve('missed.db', '--lang', 'ru');
  await visit(`${link}#view=player&player=Sam`, PHONE, async (page) => {
    await expectPresentable(page, 'served-mistakes');
    await press(page, '#mistakes .button');
    await page.waitForSelector('#puzzles .holder');
    const first = await shown(page);
    await press(page, 'text=Следующая задача');
    const easiest = puzzles.sort((a, b) => a.difficulty - b.difficulty).slice(0, 2);
    assert.deepEqual([first, await shown(page)], easiest.map((each) => each.position));
    await expectPresentable(page, 'served-puzzle');
  });
});

test('a race is played by touch, in Russian, and resigned', async () => {
  const { link } = await serve('race.db', '--lang', 'ru');
  await visit(link, PHONE, async (page) => {
    await expectPresentable(page, 'phone-new');
    await start(page, 'sharam:balls=3', { computer: 'search:1' });
    await press(page, '[data-place=b1]');
    await expectPresentable(page, 'phone-race');
    await press(page, '[data-place=d1]');
    await page.waitForSelector('text=2. Компьютер');
    await press(page, 'button:enabled >> text=Сдаться');
    await press(page, 'dialog .primary');
    await page.waitForSelector('#game');
  });
  const [game] = stored('race.db');
  assert.deepEqual([game.moves[0], game.moves.length, game.result, game.termination], ['b1-d1', 2, '0-1', 'resign']);
});

test('the explorer takes any filter, and values moves that nobody played', async () => {
  pitlog('import', 'club.db', `${root}/samples/kalah.pgn`, `${root}/samples/annotated.pgn`);
  const { link } = await serve('club.db', '--read-only');
  await visit(`${link}#view=openings&moves=3`, DESKTOP, async (page) => {
    assert.deepEqual(await page.locator('nav a').allInnerTexts(), ['Standings', 'Games', 'Openings', 'Summary']);
    await press(page, 'summary >> nth=0');
    await choose(page, 'player', 'Example Ann');
    await press(page, 'text=More filters');
    for (const [text, found] of [['many', '#trouble'], ['8', '#games']]) {
      await page.fill('[name=min-capture]', text);
      await page.keyboard.press('Enter');
      await page.waitForSelector(found);
    }
    const filter = ['--rules', 'kalah-home', '--moves', 3, '--south', 'Example Ann', '--min-capture', 8];
    const played = (await cells(page, '#openings')).map((row) => [row[0], Number(row[1].split('\n')[0])]);
    assert.equal(played.length, 5);
    assert.deepEqual(played.filter(([, games]) => games > 0), json('stats', 'openings', 'club.db', ...filter).moves.map((row) => [row.move, row.games]));
    assert.deepEqual(await listed(page), json('stats', 'games', 'club.db', '--sort', 'date', '--limit', 10, ...filter).games.map((game) => game.id));
    await expectPresentable(page, 'desktop-explorer');

    const rules = 'kalah-home:pits=4,seeds=2';
    await open(page, `view=openings&rules=${rules}`);
    await press(page, '[data-place=s1]');
    await page.waitForSelector('text=Each value is proved');
    assert.match(await page.innerText('#openings'), /No game has come here/);
    assert.deepEqual((await cells(page, '#openings')).map((row) => [row[0], Number(row.at(-1).replace('−', '-'))]),
      json('analyze', 'position', '--rules', rules, '--moves', 1).moves.map((row) => [row.move, row.value]));
  });
});

test('a result is entered, corrected and graded, with faults in their fields', async () => {
  const { link } = await serve('notes.db');
  await visit(`${link}#view=add`, PHONE, async (page) => {
    await page.fill('[name=south]', 'Example Ann');
    await page.fill('[name=north]', 'Example Bob');
    await page.selectOption('[name=result]', '0-1');
    await page.selectOption('#entry [name=rules]', 'kalah');
    await page.fill('[name=date]', '2026-04-03');
    await page.route('**/page/enter*', async (route) => {
      await route.fetch();
      await route.abort();
    }, { times: 1 });
    await press(page, '#entry .primary');
    await page.waitForSelector('text=Send it again');
    await page.dblclick('#entry .primary', { delay: 60 });
    await press(page, 'text=Saved as game 1.');
    await press(page, 'text=Correct this game');
    await page.fill('[name=moves]', '3 3');
    await press(page, '.primary');
    await page.waitForSelector('label:has([name=moves]) + .fault .board');
    await expectPresentable(page, 'phone-correct');
    await page.fill('[name=moves]', '3 6');
    await page.selectOption('[name=termination]', 'resign');
    await press(page, '.primary');
    await page.waitForSelector('text=Grade this game');
  });
  assert.deepEqual(stored('notes.db'),
    [{ rules: 'kalah', date: '2026-04-03', south: 'Example Ann', north: 'Example Bob', moves: ['3', '6'], result: '0-1', termination: 'resign' }]);
});

test('a log is dropped on any view, and its faults are shown in place', async () => {
  const { link } = await serve('dropped.db');
  const log = 'south,north,moves\nExample Ann,Example Bob,3 1\nExample Bob,Example Ann,1 1 1\n';
  await visit(link, DESKTOP, async (page) => {
    await drop(page, 'games.csv', log);
    await page.waitForSelector('.fault >> text=rules');
    await page.selectOption('#import [name=rules]', 'kalah-home');
    await page.waitForSelector('.fault >> text=line 3, game 2, ply 3');
    assert.deepEqual([await page.innerText('.fault pre'), await page.innerText('.fault mark')], ['Example Bob,Example Ann,1 1 1', '1']);
    await expectPresentable(page, 'desktop-import');
    await press(page, 'text=Take only the valid games (1)');
    await press(page, 'text=Add the new games (1)');
    await page.waitForSelector('text=Imported 2 games (1 new, 1 rejected).');
    await page.setInputFiles('[name=file]', { name: 'games.csv', mimeType: 'text/csv', buffer: Buffer.from(log.replace('1 1 1', '1 1 2')) });
    await press(page, 'text=Add the new games (1)');
    await page.waitForSelector('text=Imported 2 games (1 new, 1 already there).');
    await press(page, 'nav >> text=Games');
    assert.deepEqual(await listed(page), [2, 1]);
  });
});

test('a large Russian club fits a phone when it is served', async () => {
  const { names, event } = makeLargeClub('large.db');
  const { link } = await serve('large.db', '--lang', 'ru');
  await visit(link, PHONE, async (page) => {
    assert.equal(await page.innerText('h1'), event);
    await open(page, `view=player&player=${encodeURIComponent(names[0])}`);
    await press(page, 'text=Дебюты первым номером');
    await press(page, 'summary >> nth=0');
    await page.waitForSelector('.value:not(:empty)');
    await expectPresentable(page, 'phone-explorer');
    await press(page, 'nav >> text=Добавить');
    await settled(page);
    await expectPresentable(page, 'phone-add');
  });
});

test('Toguz Kumalak and Oware on a phone: the explorer, a game with a tuzdyk, and recording', async () => {
  pitlog('import', 'sowing.db', `${root}/samples/toguz.txt`, `${root}/samples/oware.ogn`);
  const { link } = await serve('sowing.db');
  await visit(link, { ...PHONE, reducedMotion: 'reduce' }, async (page) => {
    await open(page, 'view=openings&rules=toguz');
    await page.waitForSelector('.games a');
    const strongest = json('stats', 'games', 'sowing.db', '--rules', 'toguz', '--sort', 'rating').games.map(({ id }) => id);
    assert.deepEqual((await listed(page)).slice(0, 3), strongest.slice(0, 3));
    assert.match(await page.innerText('main'), /76\(10\)/);
    await expectPresentable(page, 'phone-toguz-explorer');

    const { plies } = json('replay', 'sowing.db', '--game', 2);
    const ply = plies.findIndex(({ position }) => position.includes('X')) + 1;
    await open(page, `view=game&id=2&ply=${ply}`);
    await untilShown(page, plies[ply - 1].position);
    await expectPresentable(page, 'phone-toguz-game');

    for (const [rules, sown] of [['toguz', '9,9,9,9,9,1,10,10,10/10,10,10,10,0,9,9,9,9 10-0 n'], ['oware', '4,4,4,4,4,0/5,5,5,5,4,4 0-0 n']]) {
      await start(page, rules, { name: 'Example Bob' });
      await press(page, '[data-place=s6]');
      await untilShown(page, sown);
      await expectPresentable(page, `phone-${rules}-play`);
    }
  });
});

test('no tap is dropped, each lap of a relay is shown, and a move that waits says so', async () => {
  const rules = 'kalah:capture=none,sowing=relay';
  const { link } = await serve('quick.db');
  await visit(link, DESKTOP, async (page) => {
    await start(page, 'kalah', { name: 'Example Bob' });
    let release;
    await page.route('**/page/move*', (route) => { release = () => route.continue(); }, { times: 1 });
    await page.click('[data-place=s3]');
    await page.click('[data-place=s6]');
    await page.waitForSelector('text=Not saved yet');
    await release();
    await page.click('[data-place=n1][role]');
    await untilShown(page, positionAfter('kalah', '3 6 1'));
    await page.click('button:text-is("Undo")', { clickCount: 3 });
    await untilShown(page, '4,4,4,4,4,4/4,4,4,4,4,4 0-0 s');

    await page.locator('button:text-is("Resign")').evaluate((asker) => asker.scrollIntoView({ block: 'end' }));
    const asker = await page.locator('button:text-is("Resign")').boundingBox();
    await press(page, 'button:text-is("Resign")');
    const dialog = await page.locator('dialog').boundingBox();
    assert.ok(dialog.y + dialog.height < asker.y || dialog.y > asker.y + asker.height);
    await page.keyboard.press('Escape');

    await start(page, rules, { name: 'Example Bob' });
    await page.evaluate(() => {
      window.falls = [];
      const note = () => window.falls.push(document.querySelector('.falling')?.dataset.place);
      new MutationObserver(note).observe(document.querySelector('.board'), { subtree: true, attributeFilter: ['class'] });
    });
    await page.click('[data-place=s1]');
    // Pit 1 ends in pit 5, whose five seeds end in North's pit 3.
    const laps = ['s2', 's3', 's4', 's5', 's6', 's0', 'n1', 'n2', 'n3', 'n4'];
    await page.waitForFunction(() => window.falls.includes('n4'));
    assert.deepEqual((await page.evaluate(() => window.falls.filter(Boolean))).slice(0, laps.length), laps);
  });
});

test('a second browser follows a correction, a discard and the next game, and sees new players', async () => {
  const { link } = await serve('two.db');
  await visit(link, DESKTOP, async (first) => {
    await start(first, 'kalah', { name: 'Example Bub' });
    await visit(`${link}#view=play&id=1`, DESKTOP, async (second) => {
      pitlog('db', 'set', 'two.db', 1, 'Event=Example Cup');
      await second.waitForSelector('#play >> text=Example Cup');
      await press(first, 'text=Put away');
      await press(first, 'text=Delete the game');
      await second.waitForSelector('#new-game');
      await start(first, 'kalah', { name: 'Example Bub' });
      await second.waitForURL(/view=play&id=2/);
      await open(second, 'view=games');
      pitlog('db', 'rename-player', 'two.db', 'Example Bub', 'Example Bob');
      await open(second, 'view=games&result=*');
      assert.deepEqual(await second.locator('[name=player] option').allTextContents(), ['—', 'Example Ann', 'Example Bob']);
    });
  });
});

test('a filter keeps what is being typed, swallows no click, and Back returns to the same place', async () => {
  pitlog('import', 'list.db', `${root}/samples/kalah.pgn`);
  const { link } = await serve('list.db', '--read-only');
  await visit(`${link}#view=games&min-plies=many`, DESKTOP, async (page) => {
    assert.match(await page.innerText('#trouble'), /^Plies, at least: /);
    await page.fill('[name=min-plies]', '5');
    await page.keyboard.press('Tab');
    await page.keyboard.type('9', { delay: 300 });
    await page.waitForSelector('#games');
    await page.keyboard.type('9');
    assert.equal(await page.inputValue('[name=max-plies]'), '99');
    await page.click('.games a >> nth=0', { delay: 400 });
    await page.waitForSelector('#game');

    await open(page, 'view=games');
    await page.locator('.games a').nth(40).scrollIntoViewIfNeeded();
    const place = await page.evaluate(() => window.scrollY);
    await press(page, '.games a >> nth=40');
    await page.goBack();
    await page.waitForSelector('#games');
    assert.ok(place > 1000);
    assert.equal(await page.evaluate(() => window.scrollY), place);
  });
});

test("a player's explorer leaves out imposed moves as the command does, and counts the games that it lists", async () => {
  pitlog('record', 'match.db', '--south', 'One=random', '--north', 'Two=random', '--openings', 2, '--games', 6, '--seed', 1);
  pitlog('record', 'match.db', '--south', 'One=random', '--north', 'Two=random', '--alternate', '--games', 8, '--seed', 2);
  const { link } = await serve('match.db');
  await visit(`${link}#view=openings&player=One`, DESKTOP, async (page) => {
    const played = (await cells(page, '#openings')).map((row) => [row[0], Number(row[1].split('\n')[0])]).filter(([, games]) => games > 0);
    assert.deepEqual(played, json('stats', 'openings', 'match.db', '--south', 'One').moves.map((row) => [row.move, row.games]));
    await page.waitForSelector('#games >> text=Games: 7.');
    assert.match(await page.innerText('#openings'), /Games: 7,.*imposed by a match's opening: 3/);
  });
});
