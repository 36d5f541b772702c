// Uses the report and the page of one game in Chromium, and compares what they show with the tools' JSON.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import {
  cells, choose, DESKTOP, expectPresentable, fileAddress, folder, HOSTILE, json, listed, makeLargeClub, open, PHONE, pitlog, press, root,
  settled, shown, tidyUp, visit,
} from './support.mjs';

const REPORT = fileAddress('report.html');
const idsOf = (...filter) => json('stats', 'games', 'club.db', '--sort', 'date', ...filter).games.map((game) => game.id);

function report(database, name, ...words) {
  pitlog('stats', 'report', database, '-o', name, ...words);
  return fileAddress(name);
}

before(() => {
  pitlog('import', 'club.db', `${root}/samples/kalah.pgn`, `${root}/samples/sharam.pgn`, `${root}/samples/annotated.pgn`);
  pitlog('db', 'rename-player', 'club.db', 'Example Bob', HOSTILE);
  pitlog('analyze', 'games', 'club.db', '--rules', 'kalah-home:pits=4,seeds=2');
  report('club.db', 'report.html');
});
after(tidyUp);

async function expectOpenings(page, rules, moves) {
  const answer = json('stats', 'openings', 'club.db', '--rules', rules, '--moves', moves);
  assert.equal(await shown(page), answer.position);
  assert.deepEqual((await cells(page, '#openings')).map((row) => [row[0], row[1].split('\n')[0], row[3].split('\n')[0]]),
    answer.moves.map((row) => [row.move, String(row.games), `${(Math.round(row.score_share * 1000) / 10).toFixed(1)}%`]));
  return answer;
}

test("a player's page has the mistakes of the command", () => visit(REPORT, PHONE, async (page) => {
  const { kinds, worst } = json('stats', 'mistakes', 'club.db', '--player', HOSTILE);
  await open(page, new URLSearchParams({ view: 'player', player: HOSTILE }).toString());
  assert.deepEqual((await cells(page, '#mistakes')).slice(0, 4).map((row) => [row[0], row[1].split('\n').at(-1)]),
    kinds.map((each) => [each.kind.replaceAll('-', ' '), `${each.count} of ${each.chances}`]));
  await expectPresentable(page, 'mistakes');
  await press(page, '#worst a');
  assert.match(page.url(), new RegExp(`id=${worst[0].game}&ply=${worst[0].ply}`));
}));

test('a puzzle faces its solver, and the computer answers a wrong move and a right one', async () => {
  pitlog('record', 'small.db', '--rules', 'kalah:pits=4,seeds=2', '--south', 'random', '--north', 'Nat=random', '--games', 30, '--seed', 1);
  pitlog('analyze', 'games', 'small.db');
  const choice = ['analyze', 'puzzles', 'small.db', '--north', 'Nat', '--kind', 'other', '--limit', 1];
  const [puzzle] = json(...choice).puzzles;
  writeFileSync(`${folder}/puzzles.html`, pitlog(...choice, '--format', 'page'));
  const valueForNorth = (position) => json('analyze', 'position', '--rules', puzzle.rules, '--position', position).value;
  await visit(fileAddress('puzzles.html'), DESKTOP, async (page) => {
    const [north, south] = await Promise.all(['n1', 's1'].map((place) => page.locator(`[data-place=${place}]`).boundingBox()));
    assert.ok(north.y > south.y && north.x < south.x);
    await expectPresentable(page, 'puzzle');
    await press(page, `[data-place=n${puzzle.played}]`);
    await page.waitForSelector('text=does not win');
    assert.match(await page.innerText('.rest ol'), /South sows/);
    assert.ok(valueForNorth(await shown(page)) <= 0);
    await press(page, 'text=Try again');
    assert.equal(await shown(page), puzzle.position);
    while (!(await page.innerText('[role=status]')).startsWith('Solved')) {
      assert.ok(valueForNorth(await shown(page)) > 0);
      await page.click('text=Show the move');
      await page.click('g.better');
      await page.waitForSelector('[role=status]:has-text("Solved"), button:has-text("Show the move")');
    }
  });
});

test('pits walk the opening tree, by mouse and by keyboard, and so do Back and Forward', () => visit(REPORT, DESKTOP, async (page) => {
  await press(page, 'nav >> text=Openings');
  await expectOpenings(page, 'kalah-home', '');
  await page.dblclick('tbody button >> nth=0', { delay: 60 });
  await settled(page);
  await expectOpenings(page, 'kalah-home', '3');
  await page.focus('[data-place=s6]');
  await page.keyboard.press('Enter');
  await settled(page);
  await expectOpenings(page, 'kalah-home', '3 6');
  assert.deepEqual(await page.locator('[data-place^=s] .count').allTextContents(), ['4', '4', '0', '5', '5', '0', '2']);
  for (const [step, moves] of [[() => page.reload(), '3 6'], [() => page.goBack(), '3'], [() => page.goForward(), '3 6'], [() => page.keyboard.press('ArrowLeft'), '3']]) {
    await step();
    await settled(page);
    await expectOpenings(page, 'kalah-home', moves);
  }
}));

test('on a phone, balls are large, named, and can be put back', () => visit(`${REPORT}#view=openings`, PHONE, async (page) => {
  await choose(page, 'rules', 'sharam');
  const { moves, position } = await expectOpenings(page, 'sharam', '');
  const [from, to] = moves[0].move.split('-');
  assert.ok((await page.locator(`[data-place=${from}]`).boundingBox()).width >= 40);
  assert.deepEqual(await page.locator('.seat').allInnerTexts(), ['North · white balls', 'South · red balls']);
  for (const lifted of [1, 0]) {
    await press(page, `[data-place=${from}]`);
    assert.equal(await page.locator('.lifted').count(), lifted);
  }
  await press(page, `[data-place=${to}]`);
  assert.equal(await shown(page), position);
  await press(page, `[data-place=${from}]`);
  await press(page, `[data-place=${to}]`);
  await expectOpenings(page, 'sharam', moves[0].move);
}));

test('a position lists its games, and each opens there', () => visit(`${REPORT}#view=openings&moves=3+6`, DESKTOP, async (page) => {
  const position = await shown(page);
  await press(page, 'text=All these games');
  assert.deepEqual(await listed(page), idsOf('--rules', 'kalah-home', '--moves', '3 6').slice(0, 50));
  await press(page, '.games a >> nth=1');
  assert.equal(await shown(page), position);
}));

test('the chooser of rules governs every view, and a name is only text', () => visit(REPORT, DESKTOP, async (page) => {
  for (const rules of ['', 'sharam', 'kalah-home']) {
    const filter = rules ? ['--rules', rules] : [];
    await press(page, 'nav >> text=Standings');
    await choose(page, 'rules', rules);
    const points = (await page.locator('#standings thead th').allInnerTexts()).indexOf('points');
    assert.deepEqual((await cells(page, '#standings')).map((row) => [row[0].split('\n')[1], Number(row[points].replace('½', '.5'))]),
      json('stats', 'standings', 'club.db', ...filter).standings.map((row) => [row.name, row.points]));
    assert.deepEqual((await cells(page, '#ratings')).map((row) => [row[0].split('\n')[0], row[1].split('\n')[0]]),
      json('stats', 'ratings', 'club.db', ...filter).players.map((player) => [player.name, player.rating?.toFixed(0) ?? '']));
    await press(page, 'nav >> text=Games');
    assert.deepEqual(await listed(page), idsOf(...filter).slice(0, 50));
  }
  assert.ok((await page.innerText('#games')).includes(HOSTILE));
  assert.equal(await page.locator('img').count(), 0);
  await press(page, 'nav >> text=Summary');
  const [summary] = json('stats', 'summary', 'club.db').rule_sets;
  assert.deepEqual((await page.locator('#summary dd').allTextContents()).slice(0, 6).map(Number),
    ['games', 'distinct', 'south', 'draws', 'north', 'unfinished'].map((key) => summary[key]));
}));

test('the cross table leads to games and to players, and games can be filtered', () => visit(REPORT, DESKTOP, async (page) => {
  const [first, second] = json('stats', 'standings', 'club.db').standings;
  await press(page, '.cell >> nth=0');
  assert.deepEqual(await listed(page), idsOf('--player', first.name, '--opponent', second.name));
  await choose(page, 'result', '0-1');
  assert.deepEqual(await listed(page), idsOf('--player', first.name, '--opponent', second.name, '--result', '0-1'));
  await press(page, 'text=Clear the filter');
  await choose(page, 'graded', 'yes');
  assert.deepEqual(await listed(page), idsOf('--rules', 'kalah-home:pits=4,seeds=2'));
  await press(page, 'nav >> text=Standings');
  await press(page, '#standings .name a >> nth=1');
  assert.equal(await page.innerText('#player h2'), second.name);
  assert.deepEqual((await page.locator('#player dd').allTextContents()).slice(0, 2), [String(idsOf('--player', second.name).length), '2']);
  await press(page, '#player .tiles a[href*="outcome=lost"]');
  assert.deepEqual(await listed(page), idsOf('--player', second.name, '--outcome', 'lost').slice(0, 50));
}));

test('keys step through the game in view, and the address keeps the ply', async () => {
  writeFileSync(`${folder}/game.html`, pitlog('replay', 'club.db', '--game', 132, '--ply', 4, '--format', 'html'));
  const { start, plies } = json('replay', 'club.db', '--game', 132);
  for (const address of [`${REPORT}#view=game&id=132&ply=4`, fileAddress('game.html')]) {
    await visit(address, { viewport: { width: 800, height: 300 } }, async (page) => {
      assert.equal(await shown(page), plies[3].position);
      for (const [key, position] of [['ArrowRight', plies[4].position], ['End', plies.at(-1).position], ['Home', start], ['ArrowRight', plies[0].position]]) {
        await page.keyboard.press(key);
        assert.equal(await shown(page), position);
      }
      await page.reload();
      await settled(page);
      await page.locator('.legend').scrollIntoViewIfNeeded();
      await page.keyboard.press('ArrowLeft');
      assert.equal(await shown(page), plies[0].position);
    });
  }
});

test('estimates are marked, and the viewer jumps to the losing move and marks the better pit', () => {
  pitlog('record', 'long.db', '--rules', 'kalah-home:seeds=6', '--south', 'random', '--north', 'search:3', '--games', 1, '--seed', 1);
  pitlog('analyze', 'games', 'long.db', '--time', 0.02, '--memory', '4M');
  const game = json('replay', 'long.db');
  return visit(`${report('long.db', 'long.html')}#view=game&id=1`, DESKTOP, async (page) => {
    const kinds = await page.locator('.curve div').evaluateAll((columns) => columns.map((column) => column.classList.contains('estimated')));
    assert.deepEqual(kinds.slice(0, -1), game.plies.map((ply) => 'estimated_loss' in ply));
    const losing = game.losing_move ?? game.estimated_losing_move;
    await press(page, 'text=The move that lost the game');
    assert.equal(await shown(page), game.plies[losing.ply - 2]?.position ?? game.start);
    assert.match(await page.innerText('.losing'), new RegExp(`lost the game at ply ${losing.ply},`));
    assert.equal(await page.locator('.board .better').getAttribute('data-place'), `s${losing.better}`);
    assert.match(await page.innerText('.plies [aria-current=true]'), new RegExp(`^${losing.ply}\\. `));
    await expectPresentable(page, 'desktop-graded');
    await page.keyboard.press('End');
    assert.match(await page.innerText('.story'), new RegExp(`perfect play: search:3 wins by ${game.score[1] - game.score[0]}\\.`));
  });
});

test('a large Russian club opens on its standings, and each view fits a phone, in the dark too', async () => {
  const { names, event, firstKalah, firstSharam } = makeLargeClub('large.db');
  const address = report('large.db', 'large.html', '--lang', 'ru');
  for (const [size, options] of Object.entries({ phone: PHONE, dark: { ...DESKTOP, colorScheme: 'dark' } })) {
    await visit(address, options, async (page) => {
      assert.equal(await page.innerText('h1'), event);
      assert.equal(await page.locator('#standings tbody tr').count(), 16);
      await expectPresentable(page, `${size}-standings`);
      await page.locator('#standings .scroll').evaluate((table) => { table.scrollLeft = table.scrollWidth; });
      assert.ok((await page.locator('#standings .name a').first().boundingBox()).x > 0);
      for (const [name, hash] of Object.entries({
        player: `view=player&player=${encodeURIComponent(names[1])}`,
        games: 'view=games&rules=sharam',
        summary: 'view=summary',
        kalah: 'view=openings&moves=3',
        sharam: 'view=openings&rules=sharam',
        'kalah-game': `view=game&id=${firstKalah}&ply=9`,
        'sharam-game': `view=game&id=${firstSharam}&ply=9`,
      })) {
        await open(page, hash);
        await expectPresentable(page, `${size}-${name}`);
      }
    });
  }
  await visit(address, { viewport: { width: 700, height: 1000 } }, async (page) => {
    await page.emulateMedia({ media: 'print' });
    assert.equal(await page.locator('nav').isVisible(), false);
    assert.ok(await page.locator('#standings .scroll').evaluate((table) => table.scrollWidth <= table.clientWidth));
  });
});

test('a report names its filters, takes a title, and can be read with no JavaScript', async () => {
  const address = report('club.db', 'some.html', '--title', HOSTILE, '--rules', 'sharam', '--min-plies', 3);
  for (const javaScriptEnabled of [true, false]) {
    await visit(address, { ...DESKTOP, javaScriptEnabled }, async (page) => {
      assert.equal(await page.innerText('h1'), HOSTILE);
      assert.ok((await page.innerText('body')).includes('Only some games are counted: Rules: sharam; Plies, at least: 3.'));
      assert.deepEqual((await page.locator('table').first().locator('tbody th').allInnerTexts()).map((text) => text.split('\n').at(-1)),
        json('stats', 'standings', 'club.db', '--rules', 'sharam').standings.map((row) => row.name));
    });
  }
});

test('few games or none make a page too, and a stray address gets a message', async () => {
  for (const [log, text] of [['', 'No games.'], ['[Rules "kalah"] 3 *', 'South to move']]) {
    writeFileSync(`${folder}/few.pgn`, log);
    pitlog('import', 'few.db', 'few.pgn');
    await visit(report('few.db', 'few.html'), DESKTOP, async (page) => assert.ok((await page.innerText('body')).includes(text)));
  }
  await visit(REPORT, DESKTOP, async (page) => {
    for (const [hash, text] of [['view=game&id=999', 'not in this report'], ['view=standings&rules=constructor', 'no games of'], ['view=openings&moves=9', 'too rare']]) {
      await open(page, hash);
      assert.ok((await page.innerText('#trouble')).includes(text));
    }
  });
});
