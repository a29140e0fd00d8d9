import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, recordDrawing, recordFaces, takeCalls } from './support.js';

/** An init script: the page's one interval runs only when `tick` is called. */
function manualTicks() {
  window.setInterval = (callback) => {
    window.tick = (count) => {
      for (let done = 0; done < count; done++) {
        try {
          callback();
        } catch (error) {
          reportError(error);
        }
      }
    };
  };
}

const tick = (page, count) => page.evaluate((count) => window.tick(count), count);
const text = async (page) => (await page.innerText('body')).trim();
const opacity = (page, x, y) => page.$eval('canvas', (canvas, [x, y]) => canvas.getContext('2d').getImageData(x, y, 1, 1).data[3], [x, y]);

for (const [key, steps, [x, y]] of [['i', 75, [75, 40]], ['j', 74, [40, 75]], ['k', 74, [75, 110]], ['l', 74, [110, 76]]]) {
  test(`tiny tron: ${key} rides from the centre into a deadly edge, and the score then stays`, async (t) => {
    const page = await open(t, 'tiny/tron.html', { before: manualTicks });
    await tick(page, 20);
    assert.deepEqual([await text(page), await opacity(page, x, y), await opacity(page, 149, 149), await opacity(page, 150, 0)], ['', 255, 255, 0]);
    await page.keyboard.press(key);
    await tick(page, steps);
    assert.ok((await text(page)) === '' && (await opacity(page, x, y)) < 255);
    for (const next of 'ijkl') {
      await tick(page, 200);
      assert.equal(await text(page), `game over ${steps}`);
      await page.keyboard.press(next);
    }
  });
}

test('tiny tron: the trail is deadly', async (t) => {
  const page = await open(t, 'tiny/tron.html', { before: manualTicks });
  for (const [key, steps] of [['i', 10], ['l', 5], ['k', 5], ['j', 30]]) {
    await page.keyboard.press(key);
    await tick(page, steps);
  }
  assert.equal(await text(page), 'game over 24');
});

test('tiny tron: it runs on the real clock', async (t) => {
  const page = await open(t, 'tiny/tron.html');
  await page.keyboard.press('l');
  await page.getByText('game over 74').waitFor();
});

const VIEW = { width: 700, height: 500 };
const place = (index) => [350 + 100 * ((index % 4) - 1.5), 250 + 100 * ((index >> 2) - 1.5)];
const memory = (t, options) => open(t, 'tiny/memory.html', { viewport: VIEW, before: [recordDrawing, manualTicks], ...options });

async function frame(page, after = 0) {
  await tick(page, after);
  await takeCalls(page);
  await tick(page, 1);
  return takeCalls(page);
}

for (const [name, charset, press] of [['mouse', 'utf-8', (page, at) => page.mouse.click(...at)], ['touch', 'iso-2022-jp', (page, at) => page.touchscreen.tap(...at)]]) {
  test(`tiny memory: a whole game by ${name}, served as ${charset}`, async (t) => {
    const page = await memory(t, { hasTouch: true, headers: { 'content-type': `text/html; charset=${charset}` } });
    await page.evaluate(() => {
      window.timers = [];
      window.setTimeout = (callback, _, card) => window.timers.push(() => callback(card));
    });
    await tick(page, 1);
    const faces = [];
    for (let index = 0; index < 16; index += 2) {
      for (const card of [index, index + 1]) await press(page, place(card));
      faces.push(...(await frame(page, 40)).slice(index, index + 2).map((call) => call.face));
      await page.evaluate(() => window.timers.splice(0).forEach((turnBack) => turnBack()));
    }
    assert.deepEqual([faces.length, new Set(faces).size], [16, 8]);
    const unmatched = [...new Set(faces)].filter((face) => faces.indexOf(face) >> 1 !== faces.lastIndexOf(face) >> 1);
    for (const face of unmatched) for (const index of [faces.indexOf(face), faces.lastIndexOf(face)]) await press(page, place(index));
    assert.deepEqual([await text(page), page.errors], [`You win in ${8 + unmatched.length} moves`, []]);
  });
}

test('tiny memory: all 61 animals are drawn as pictures', async (t) => {
  const page = await memory(t, { before: [recordFaces, manualTicks] });
  for (let first = 0; first < 61; first += 16) {
    await page.evaluate((first) => window.b.forEach((card, index) => Object.assign(card, { f: (first + index) % 61, o: 1, t: 1 })), first);
    await tick(page, 1);
  }
  assert.deepEqual(await page.evaluate(() => [window.faces.size, [...window.faces].filter(([, isPicture]) => !isPicture)]), [61, []]);
});

test('tiny memory: it is centred, follows the window, and turns cards as trapezoids', async (t) => {
  const page = await memory(t);
  const corners = (calls) => [calls.length, calls[0].args, calls.at(-1).args];
  assert.deepEqual(corners(await frame(page)), [16, [150, 50], [450, 350]]);
  for (const miss of [[250, 100], [140, 100], [200, 40]]) await page.mouse.click(...miss);
  assert.equal((await frame(page, 3)).length, 16);
  await page.mouse.click(...place(0));
  const heights = (await frame(page, 2)).filter((call) => call.args.length === 8).map((call) => call.args[7]);
  assert.ok(heights.length === 100 && heights.every((height, index) => !index || height > heights[index - 1]));
  await page.setViewportSize({ width: 250, height: 600 });
  assert.deepEqual(corners(await frame(page, 60)), [16, [25, 200], [175, 350]]);
});
