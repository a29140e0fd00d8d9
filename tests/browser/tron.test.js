import assert from 'node:assert/strict';
import { test } from 'node:test';
import { easyHeading } from '../../templates/scripts/tron/computer.js';
import { STEPS, newGame, step } from '../../templates/scripts/tron/rules.js';
import { PHONE, blockStorage, buildSite, open, recordDrawing, status, swipe, takeCalls } from './support.js';

const openTron = (t, options = {}, address = 'tron.html') => open(t, address, { clock: true, ...options, before: [recordDrawing, options.before] });

/** Opens the game without the computer, so that a ride has one result. */
async function start(t, options, address) {
  const page = await openTron(t, options, address);
  await page.$eval('#versus', (button) => button.click());
  return page;
}

const on404 = () => ({ site: buildSite('not_found.game = "tron"', '--only', '404') });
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
      await page.clock.runFor(2600);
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
  await page.clock.runFor(2600);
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
  await page.keyboard.press('Space');
  assert.equal(await status(page), 'Riding', 'Space resumes after a click on the background');
});

test("Tab and the browser's shortcuts are left alone", async (t) => {
  const page = await start(t);
  await page.evaluate(() => addEventListener('keydown', (event) => (window.taken ||= event.defaultPrevented)));
  for (const key of ['Control+l', 'Alt+d', 'Meta+s', 'x', 'Tab']) await page.keyboard.press(key);
  assert.deepEqual([await page.evaluate(() => [window.taken, document.activeElement.ariaLabel]), await status(page)], [[false, 'Up'], 'Steer to start']);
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

/** The player's heading at each step of a short win, against an easy computer whose `random` gives 0.5. */
function winningRide() {
  const rides = Array.from({ length: 200 }, (_, seed) => {
    const game = newGame(true);
    const [player, computer] = game.cycles;
    const headings = [];
    while (!game.result) {
      const safe = [...STEPS.keys()].filter((heading) => !game.solid[player.trail[0] + STEPS[heading]]);
      player.heading = safe[(seed * (headings.length >> 2)) % 7 % safe.length] ?? player.heading;
      headings.push(player.heading);
      computer.heading = easyHeading(game, () => 0.5);
      step(game);
    }
    return game.result === 'won' ? [headings] : [];
  });
  return rides.flat().sort((a, b) => a.length - b.length)[0];
}

const pressed = (page) => page.$$eval('[aria-pressed=true]', (buttons) => buttons.map((button) => button.textContent));

test('it opens against the easy computer, and remembers the mode, level and speed', async (t) => {
  const page = await openTron(t, { before: () => localStorage.setItem('ampgen.tron.versus', '33') });
  assert.deepEqual([await pressed(page), await page.textContent('#best')], [['Computer', 'Easy'], '33']);
  assert.ok((await takeCalls(page)).some((call) => call.name === 'fillText'), 'the player\'s cycle is named');
  for (const button of ['[data-level=hard]', '#slow']) await page.click(button);
  await page.reload();
  assert.deepEqual(await pressed(page), ['Slow', 'Computer', 'Hard']);
  await page.click('#versus');
  await page.reload();
  assert.deepEqual(await pressed(page), ['Slow']);
});

test('against the computer it can be lost and won, and only a win is celebrated', async (t) => {
  const page = await openTron(t, { before: () => (Math.random = () => 0.5) });
  await driveFrames(page, 85);
  await page.keyboard.press('a');
  await runFrames(page, 11);
  assert.deepEqual([await status(page), await page.locator('.won').count()], ['Game over: you lose. Score 10', 0]);
  await page.clock.runFor(800);
  await page.keyboard.press('Enter');
  for (const heading of winningRide()) {
    await page.keyboard.press('wdsa'[heading]);
    await runFrames(page, 1);
  }
  assert.deepEqual([(await status(page)).split('.')[0], await page.locator('.won').count()], ['You win', 1]);
});

test('after a button is pressed by keyboard, Space pauses the run and does not wipe it', async (t) => {
  const page = await start(t);
  await page.focus('[data-restart]');
  for (const key of ['Enter', 'ArrowUp']) await page.keyboard.press(key);
  await page.clock.runFor(400);
  await page.keyboard.press('Space');
  assert.ok((await status(page)) === 'Paused' && (await score(page)) > 0);
});

test('against the computer, the first step can go any way', async (t) => {
  const page = await openTron(t);
  await page.keyboard.press('ArrowDown');
  await page.clock.runFor(400);
  await page.keyboard.press('Space');
  assert.deepEqual(await bearing(page), [-1, 1]);
});

test('a best score is kept by a run that never ends', async (t) => {
  const page = await start(t);
  await page.keyboard.press('i');
  await page.clock.runFor(1000);
  const reached = await score(page);
  await page.reload();
  assert.ok(reached > 5 && Number(await page.textContent('#best')) === reached);
});

test('Space and the pad leave a result alone at first, and then start again', async (t) => {
  const page = await start(t, PHONE);
  for (const again of [() => page.keyboard.press('Space'), () => page.getByLabel('Left').tap()]) {
    await page.keyboard.press('i');
    await page.clock.runFor(2000);
    await again();
    assert.equal(await status(page), 'Game over. Score 20');
    await page.clock.runFor(1000);
    await again();
    assert.equal(await status(page), 'Steer to start');
  }
});

test('on the 404 page the arrows start it at once, but not from a link', async (t) => {
  const page = await openTron(t, on404(), '404.html');
  await page.press('.home', 'ArrowDown');
  assert.equal(await status(page), 'Steer to start');
  await page.click('h1');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await status(page), 'Riding');
});

test('on the 404 page a drag scrolls and starts nothing, until the arena is tapped', async (t) => {
  const page = await openTron(t, { ...on404(), ...PHONE, viewport: { width: 360, height: 480 }, clock: false }, '404.html');
  const middle = async (selector) => page.locator(selector).boundingBox().then(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  await page.tap('#slow');
  await swipe(page, await middle('canvas'), [44, -40]);
  await page.evaluate(() => scrollTo(0, 0));
  await swipe(page, await middle('canvas'), [4, -150]);
  await page.waitForFunction(() => scrollY > 0);
  await page.waitForTimeout(600);
  await page.evaluate(() => scrollTo(0, 150));
  await swipe(page, await middle('[data-turn="0"]'), [0, 40]);
  assert.equal(await status(page), 'Steer to start');
  await page.waitForTimeout(600);
  await page.tap('canvas');
  await swipe(page, await middle('canvas'), [4, -80]);
  assert.equal(await status(page), 'Riding');
});

test('in a run, a thumb that slides over the pad steers and does not scroll', async (t) => {
  const page = await start(t, { ...on404(), ...PHONE, viewport: { width: 360, height: 640 } }, '404.html');
  await page.getByLabel('Right').tap();
  await page.clock.runFor(300);
  const { x, y, width, height } = await page.getByLabel('Right').boundingBox();
  const scrolled = await page.evaluate(() => scrollY);
  await swipe(page, [x + 10, y + height - 10], [-width / 2, -height / 2 - 10]);
  await page.clock.runFor(400);
  assert.ok((await bearing(page))[1] !== 0 && (await page.evaluate(() => scrollY)) === scrolled);
});

const pointer = (page, type, pointerId, clientX, clientY) => page.dispatchEvent('canvas', type, { pointerId, clientX, clientY, pointerType: 'touch', button: 0 });

test('a resting finger does not steer by its distance from another', async (t) => {
  const page = await start(t);
  await pointer(page, 'pointerdown', 1, 600, 300);
  await pointer(page, 'pointerdown', 2, 900, 300);
  await pointer(page, 'pointermove', 1, 602, 301);
  assert.equal(await status(page), 'Steer to start');
  await pointer(page, 'pointermove', 1, 600, 260);
  await page.clock.runFor(300);
  assert.deepEqual(await bearing(page), [0, -1]);
});

test('the result outlasts a finger that lifts or lands just after the crash, and a right click', async (t) => {
  const page = await start(t);
  await page.keyboard.press('i');
  await pointer(page, 'pointerdown', 1, 600, 300);
  await page.clock.runFor(1850);
  await page.click('canvas');
  await page.clock.runFor(2000);
  await pointer(page, 'pointerup', 1, 600, 300);
  await page.click('canvas', { button: 'right' });
  assert.equal(await status(page), 'Game over. Score 20');
});

test('the notice keeps to the half that the cycle is not in', async (t) => {
  const page = await start(t);
  for (const [key, isLow] of [['i', true], ['k', false]]) {
    await page.keyboard.press(key);
    await page.clock.runFor(1300);
    await page.keyboard.press('Space');
    const top = await page.$eval('.stage', (stage) => stage.querySelector('[role=status]').offsetTop / stage.clientHeight);
    assert.equal(top > 0.5, isLow);
    await page.click('[data-restart]');
  }
});
