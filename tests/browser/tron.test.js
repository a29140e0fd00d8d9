import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, blockStorage, open, recordDrawing, status, swipe, takeCalls } from './support.js';

const start = (t, options = {}) => open(t, 'tron.html', { clock: true, ...options, before: [recordDrawing, options.before] });
const score = async (page) => Number(await page.textContent('#score'));

/** Where the player's head was last drawn, as steps of −1, 0 or 1 from the centre. */
async function bearing(page) {
  const head = (await takeCalls(page)).findLast((call) => call.name === 'arc').args;
  const centre = (await page.$eval('canvas', (canvas) => canvas.width)) / 2;
  return head.slice(0, 2).map((at) => Math.sign(Math.round(at - centre)) + 0);
}

/** Makes frames `period` ms apart, and has them come only from `runFrames`. */
const driveFrames = (page, period) =>
  page.evaluate((period) => {
    let time = 1000;
    window.requestAnimationFrame = (callback) => (window.pending = () => callback((time += period)));
  }, period);
const runFrames = (page, length) => page.evaluate((length) => Array.from({ length }, () => window.pending()), length);

async function staysStill(page) {
  await page.clock.runFor(50);
  await takeCalls(page);
  await page.clock.runFor(2000);
  assert.deepEqual(await takeCalls(page), []);
}

test('it waits in the centre, and each set of keys rides into each edge', async (t) => {
  const page = await start(t);
  assert.deepEqual(await bearing(page), [0, 0]);
  await staysStill(page);
  for (const [keys, direction] of [['ArrowUp w i', [0, -1]], ['ArrowRight d L', [1, 0]], ['ArrowDown s k', [0, 1]], ['ArrowLeft a j', [-1, 0]]]) {
    for (const key of keys.split(' ')) {
      await page.keyboard.press(key);
      await page.clock.runFor(2000);
      assert.deepEqual([await status(page), await bearing(page)], ['Game over. Score 20', direction], key);
      await page.keyboard.press('Enter');
    }
  }
  assert.deepEqual([await status(page), await score(page), page.errors], ['Steer to start', 0, []]);
});

test('the ending stands still, and the best score outlives the page', async (t) => {
  const page = await start(t);
  await page.keyboard.press('i');
  await page.clock.runFor(2000);
  await page.keyboard.press('j');
  await staysStill(page);
  assert.equal(await page.evaluate(() => localStorage.getItem('ampgen.tron.solo')), '20');
  await page.reload();
  assert.equal(await page.textContent('#best'), '20');
});

test('it plays to the end by touch where storage is blocked', async (t) => {
  const page = await start(t, { ...PHONE, before: blockStorage });
  const box = await page.locator('canvas').boundingBox();
  await swipe(page, [box.x + 100, box.y + 200], [80, 5]);
  await page.clock.runFor(300);
  await page.getByLabel('Down').tap();
  await page.clock.runFor(300);
  assert.deepEqual(await bearing(page), [1, 1]);
  await page.clock.runFor(2000);
  const final = await score(page);
  await swipe(page, [box.x + 100, box.y + 200], [80, 5]);
  assert.equal(await status(page), `Game over. Score ${final}`, 'a late swipe keeps the result');
  await page.tap('canvas');
  assert.deepEqual([await status(page), Number(await page.textContent('#best')), page.errors], ['Steer to start', final, []]);
  assert.ok(final > 20);
});

test('the speed is the same at 60 and 144 Hz, and lower when slow', async (t) => {
  const distance = async (hertz, isSlow) => {
    const page = await start(t);
    await driveFrames(page, 1000 / hertz);
    if (isSlow) await page.click('#slow');
    await page.keyboard.press('i');
    await runFrames(page, hertz + 1);
    return score(page);
  };
  assert.deepEqual([await distance(60), await distance(144), await distance(60, true)], [12, 12, 7]);
});

test('it pauses on Space, on the button, on leaving the tab and on losing focus', async (t) => {
  const page = await start(t);
  const pauses = [
    () => page.keyboard.press('Space'),
    () => page.click('#pause'),
    () => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))),
    () => page.click('h1'),
  ];
  for (const pause of pauses) {
    await page.keyboard.press('i');
    await page.clock.runFor(200);
    assert.equal(await status(page), 'Riding');
    await pause();
    await staysStill(page);
    assert.equal(await status(page), 'Paused');
  }
  await page.keyboard.press('i');
  assert.equal(await status(page), 'Paused', 'keys count only while the game has focus');
});

test("Tab and the browser's shortcuts are left alone", async (t) => {
  const page = await start(t);
  await page.evaluate(() => addEventListener('keydown', (event) => (window.taken ||= event.defaultPrevented)));
  for (const key of ['Control+l', 'Alt+d', 'Meta+s', 'x', 'Tab']) await page.keyboard.press(key);
  assert.deepEqual([await page.evaluate(() => [window.taken, document.activeElement.ariaLabel]), await status(page)], [[false, 'Left'], 'Steer to start']);
});

test('the canvas is sharp, and a resize keeps the game', async (t) => {
  const page = await start(t, { deviceScaleFactor: 2 });
  await page.keyboard.press('l');
  await page.clock.runFor(600);
  const before = await score(page);
  await page.setViewportSize({ width: 340, height: 700 });
  await page.clock.resume();
  await page.waitForFunction(() => document.querySelector('canvas').width === 2 * 304);
  assert.ok(before > 0 && (await score(page)) >= before);
});

/** Each leg is a key and a number of steps. */
const TRAP = 'w1 d3 w1 a4 s15 a1 w11 a1 w1 a1 w1 a1 w1 a1 w2 a1 s6 a1 w7 d21 w1 a21 w1 d21 w1 a21 w1 d21 w1 a20';
const RIDES = [
  ['a21', 'Game over: you lose. Score 20'],
  [`${TRAP} s1`, 'Game over: a draw. Score 190'],
  [`${TRAP} a1`, 'You win. Score 191'],
];

test('against the computer it can be lost, drawn and won', async (t) => {
  const page = await start(t);
  await driveFrames(page, 85);
  await page.click('#versus');
  for (const [legs, ending] of RIDES) {
    for (const leg of legs.split(' ')) {
      await page.keyboard.press(leg[0]);
      await runFrames(page, Number(leg.slice(1)));
    }
    assert.equal(await status(page), ending);
    await page.click('[data-restart]');
  }
});
