import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, blockStorage, open, recordDrawing, recordFaces, status, takeCalls } from './support.js';

const start = (t, options = {}) => open(t, 'memory.html', { clock: true, ...options, before: [recordDrawing, options.before] });
const card = (page, index) => page.locator('.cards button').nth(index);
const faces = (page) => page.$$eval('.cards button', (cards) => cards.map((card) => card.ariaLabel.split(': ')[1]));
const openCards = async (page) => (await faces(page)).flatMap((face, index) => (face === 'face down' ? [] : [index]));

async function centre(page, index) {
  const { x, y, width, height } = await card(page, index).boundingBox();
  return [x + width / 2, y + height / 2];
}

const byMouse = async (page, index) => page.mouse.click(...(await centre(page, index)));
const byTouch = async (page, index) => page.touchscreen.tap(...(await centre(page, index)));

async function byKeys(page, index) {
  const from = await page.$$eval('.cards button', (cards) => cards.indexOf(document.activeElement));
  const press = async (steps, back, on) => {
    for (let step = 0; step < Math.abs(steps); step++) await page.keyboard.press(steps < 0 ? back : on);
  };
  await press((index % 4) - (from % 4), 'ArrowLeft', 'ArrowRight');
  await press((index >> 2) - (from >> 2), 'ArrowUp', 'ArrowDown');
  await page.keyboard.press('Enter');
}

/** Looks at every card once, then takes the pairs. Returns the number of moves. */
async function solve(page, choose) {
  const seen = [];
  let moves = 8;
  for (let index = 0; index < 16; index++) {
    await choose(page, index);
    seen.push((await faces(page))[index].split(',')[0]);
  }
  await page.clock.runFor(61_000);
  assert.equal(new Set(seen).size, 8);
  for (const animal of new Set(seen)) {
    if ((await faces(page)).includes(`${animal}, matched`)) continue;
    await choose(page, seen.indexOf(animal));
    await choose(page, seen.lastIndexOf(animal));
    moves++;
  }
  return moves;
}

for (const [name, choose, options] of [['mouse', byMouse, {}], ['keyboard', byKeys, {}], ['touch, with storage blocked', byTouch, { ...PHONE, before: blockStorage }]]) {
  test(`a whole game by ${name}`, async (t) => {
    const page = await start(t, { reducedMotion: 'reduce', ...options });
    for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
    const moves = await solve(page, choose);
    await page.clock.runFor(5000);
    assert.deepEqual([await status(page), await page.textContent('#time')], [`You win in ${moves} moves and 1:01`, '1:01']);
    assert.ok(await page.isVisible('.won'));
    if (options.before) await page.click('[data-restart]');
    else await page.reload();
    assert.deepEqual([await page.textContent('#best'), await page.textContent('#moves'), await openCards(page), page.errors], [String(moves), '0', [], []]);
  });
}

test('a stored best score is read as it was written', async (t) => {
  const page = await start(t, { before: () => localStorage.setItem('ampgen.memory', '11') });
  assert.equal(await page.textContent('#best'), '11');
});

test('a turning card is a trapezoid of columns, one at rest is one call, and then drawing stops', async (t) => {
  const page = await start(t, { deviceScaleFactor: 2 });
  assert.ok(await page.$eval('canvas', (canvas) => canvas.width === 2 * canvas.clientWidth));
  await byMouse(page, 5);
  await page.clock.runFor(130);
  await takeCalls(page);
  await page.clock.runFor(16);
  const calls = await takeCalls(page);
  const heights = calls.filter((call) => call.args.length === 8).map((call) => call.args[7]);
  assert.ok(heights.length > 50 && heights.every((height, index) => !index || height > heights[index - 1]));
  assert.equal(calls.filter((call) => call.name === 'drawImage' && call.args.length === 2).length, 15);
  assert.equal(calls.filter((call) => call.name === 'fillRect').length, 1, 'it is shaded');
  await page.clock.runFor(500);
  await takeCalls(page);
  await page.clock.runFor(5000);
  assert.deepEqual(await takeCalls(page), []);
});

test('under reduced motion a card shows its face without turning', async (t) => {
  const page = await start(t, { reducedMotion: 'reduce' });
  await byMouse(page, 0);
  await page.clock.runFor(500);
  const drawn = (await takeCalls(page)).filter((call) => call.name === 'drawImage');
  assert.ok(drawn.every((call) => call.args.length === 2) && drawn.some((call) => call.face));
});

test('a mismatch turns back by itself, or at once on the next tap', async (t) => {
  // With this, the first three cards differ.
  const page = await start(t, { before: () => (Math.random = () => 0) });
  for (const index of [0, 1]) await byMouse(page, index);
  await page.clock.runFor(1000);
  assert.deepEqual([await openCards(page), (await status(page)).endsWith('no pair')], [[0, 1], true]);
  await page.clock.runFor(400);
  assert.deepEqual(await openCards(page), []);
  for (const index of [0, 1, 2, 2]) await byMouse(page, index);
  await page.clock.runFor(2000);
  assert.deepEqual([await openCards(page), await page.textContent('#moves')], [[2], '2']);
});

test('a double tap on the second card leaves both to be seen', async (t) => {
  const page = await start(t, { before: () => (Math.random = () => 0) });
  for (const index of [0, 1, 1]) await byMouse(page, index);
  await page.clock.runFor(1000);
  assert.deepEqual(await openCards(page), [0, 1]);
  await page.clock.runFor(400);
  assert.deepEqual(await openCards(page), []);
});

test('either card of a mismatch can begin the next move', async (t) => {
  const page = await start(t, { before: () => (Math.random = () => 0) });
  for (const index of [0, 1, 0]) await byMouse(page, index);
  assert.deepEqual(await openCards(page), [0]);
  await byMouse(page, 2);
  await page.clock.runFor(600);
  await byMouse(page, 2);
  await page.clock.runFor(2000);
  assert.deepEqual(await openCards(page), [2]);
});

test('no status moves the board', async (t) => {
  const page = await start(t, PHONE);
  const before = await page.locator('canvas').boundingBox();
  await page.$eval('[role=status]', (status) => (status.textContent = 'A very long status '.repeat(12)));
  assert.deepEqual(await page.locator('canvas').boundingBox(), before);
});

test('every animal is drawn in colour, whatever text fonts there are', async (t) => {
  const page = await open(t, 'memory.html', { reducedMotion: 'reduce', before: recordFaces });
  for (let deal = 0; deal < 30 && (await page.evaluate(() => window.faces.size)) < 16; deal++) {
    await page.click('[data-restart]');
    for (let index = 0; index < 16; index++) await byMouse(page, index);
  }
  assert.deepEqual(await page.evaluate(() => [window.faces.size, [...window.faces].filter(([, isPicture]) => !isPicture)]), [16, []]);
});

test('a click in a gap or outside turns nothing, and a resize keeps the game', async (t) => {
  const page = await start(t);
  const { x, y, width, height } = await card(page, 0).boundingBox();
  for (const [right, down] of [[width + 3, 20], [20, height + 3], [-5, 20], [20, -5]]) await page.mouse.click(x + right, y + down);
  assert.deepEqual(await openCards(page), []);
  await byMouse(page, 15);
  await page.setViewportSize({ width: 340, height: 700 });
  await page.clock.resume();
  await page.waitForFunction(() => document.querySelector('canvas').width === 308);
  assert.deepEqual(await openCards(page), [15]);
});
