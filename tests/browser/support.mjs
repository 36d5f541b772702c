// A scratch folder, the tools, a server on loopback, and Chromium; or Firefox, if FIREFOX is its path.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
// Later versions send a command that Debian's Firefox does not know.
import { firefox } from 'playwright-for-firefox';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const folder = mkdtempSync(`${tmpdir()}/pitlog-`);
export const HOSTILE = '</script><img src=x>';
export const DESKTOP = { viewport: { width: 1200, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 720 }, ...(process.env.FIREFOX ? {} : { hasTouch: true, isMobile: true }) };

const program = `${process.env.PITLOG_BUILD ?? `${root}/build`}/bin/pitlog`;
const place = { cwd: folder, env: { ...process.env, LC_ALL: 'C.UTF-8', PITLOG_CACHE: folder, XDG_STATE_HOME: folder } };

export const pitlog = (...words) => execFileSync(program, words.map(String), { ...place, encoding: 'utf8', maxBuffer: 1e8, stdio: 'pipe' });
export const json = (...words) => JSON.parse(pitlog(...words, '--format', 'json'));
export const stored = (database) => pitlog('export', database, '--to', 'jsonl').split('\n').filter(Boolean)
  .map((line) => JSON.parse(line, (key, value) => (key === 'pitlog_id' ? undefined : value)));
export const fileAddress = (name) => pathToFileURL(`${folder}/${name}`).href;

const servers = [];
let browser;

export async function serve(database, ...words) {
  const port = words.includes('--port') ? [] : ['--port', '0'];
  const child = spawn(program, ['serve', database, '--no-open', ...port, ...words], { ...place, stdio: ['ignore', 'pipe', 'inherit'] });
  servers.push(child);
  const [link] = await once(createInterface({ input: child.stdout }), 'line');
  const kill = async () => {
    child.kill('SIGKILL');
    await once(child, 'exit');
  };
  return { link, port: new URL(link).port, kill };
}

export async function tidyUp() {
  await browser?.close();
  for (const child of servers) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, maxRetries: 3 });
}

/** Until the view that the address names is shown. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => { window.setTimeout(resolve, 20); }));
  await page.waitForSelector('main:not([aria-busy]) section');
}

function launch() {
  if (process.env.FIREFOX) return firefox.launch({ channel: 'moz-firefox', executablePath: process.env.FIREFOX });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
}

/** `use` gets a page that may ask nothing of any other site, and whose script must not fail. */
export async function visit(address, options, use) {
  browser ??= await launch();
  const page = await browser.newPage(options);
  page.setDefaultTimeout(Number(process.env.PITLOG_PATIENCE ?? 120000));
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.stack));
  page.on('request', (request) => request.url().startsWith(address.split(/[?#]/)[0]) || trouble.push(request.url()));
  try {
    await page.goto(address);
    if (options.javaScriptEnabled !== false) await settled(page);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(trouble, []);
  }
}

/** By finger where there is a touch screen. */
export async function press(page, selector) {
  const hasTouch = await page.evaluate(() => window.navigator.maxTouchPoints > 0);
  if (hasTouch) await page.waitForTimeout(350);  // sooner, it would be the second half of a double tap
  await (hasTouch ? page.tap(selector) : page.click(selector));
  await settled(page);
}

export async function choose(page, name, value) {
  await page.selectOption(`select[name=${name}]`, value);
  await settled(page);
}

export async function open(page, hash) {
  await page.evaluate((text) => { window.location.hash = text; }, hash);
  await settled(page);
}

export const cells = (page, card) => page.locator(`${card} tbody tr`).evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim())));
export const shown = (page) => page.locator('.play .holder').getAttribute('data-position');
export const listed = (page) => page.locator('.games a').evaluateAll((links) => links.map((link) => Number(/id=(\d+)/.exec(link.hash)[1])));

/** Nothing is clipped or only on hover, and axe finds no breach of WCAG AA. PITLOG_SHOTS names a folder for a picture. */
export async function expectPresentable(page, name) {
  if (process.env.PITLOG_SHOTS) await page.screenshot({ path: `${process.env.PITLOG_SHOTS}/${name}.png`, fullPage: true });
  const clipped = await page.evaluate(() => [...document.querySelectorAll('html, header *, main *')]
    .filter((each) => !each.matches('svg *, #standings .scroll, .preview *, input, select, textarea, .curve, .curve *'))
    .filter((each) => each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 100)));
  assert.deepEqual(clipped, [], name);
  assert.equal(await page.evaluate(() => window.innerWidth), page.viewportSize().width, name);
  assert.equal(await page.locator('body [title], body title').count(), 0, name);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa'], resultTypes: ['violations'] }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), [], name);
}

/** A round robin of results, and some whole games of each kind, among 16 players with long Russian names. */
export function makeLargeClub(database) {
  const names = Array.from({ length: 16 }, (_, index) => `Пример${'ова'.repeat(index % 2)}-Достопримечательная Александра ${index + 1}-я`);
  const event = 'Пример: открытое первенство городского клуба';
  const results = names.flatMap((south, row) => names.slice(row + 1).map((north, column) => (
    { rules: 'kalah-home', event, south, north, date: `2026-0${1 + (row % 3)}-14`, result: ['1-0', '0-1', '1/2-1/2', '1-0'][(row * 7 + column) % 4] })));
  const played = ['kalah.pgn', 'sharam.pgn'].flatMap((log) => stored(`${root}/samples/${log}`).slice(0, 12))
    .map((game, index) => ({ ...game, event, south: names[index % 16], north: names[(index + 5) % 16] }));
  writeFileSync(`${folder}/large.jsonl`, [...results, ...played].map((game) => JSON.stringify(game)).join('\n'));
  pitlog('import', database, 'large.jsonl');
  return { names, event, firstKalah: results.length + 1, firstSharam: results.length + 13 };
}
