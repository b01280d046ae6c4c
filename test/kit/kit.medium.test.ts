import { findChromium } from '@ninegate/harness';
import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { playerOf } from './player.js';

const TOUR = fileURLToPath(new URL('tour', import.meta.url));
const ORIGIN = 'http://localhost';
const PHONE = { width: 390, height: 700 };
const HOST = `<body style="margin:0"><script>
  const heard = [];
  addEventListener('message', ({ data, source }) => {
    heard.push(data);
    const last = heard.findLast(({ type }) => type === 'save');
    if (data.type === 'ready' && last) source.postMessage({ channel: 'ninegate', type: 'load', save: last.save }, '*');
  });
</script><iframe sandbox="allow-scripts" src="/" style="border:0;width:390px;height:700px;display:block"></iframe>`;

let browser, script, context, errors;

beforeAll(async () => {
  const bundle = await build({
    entryPoints: [`${TOUR}/main.ts`],
    bundle: true,
    minify: true,
    write: false,
    conditions: ['ninegate-source'],
  });
  script = bundle.outputFiles[0].text;
  browser = await chromium.launch({ executablePath: findChromium(process.env.NINEGATE_CHROMIUM) });
});
afterEach(async () => {
  await context?.close();
  if (errors?.length > 0) throw errors.splice(0)[0];
});
afterAll(() => browser?.close());

async function open(path = '/', options = {}) {
  errors = [];
  context = await browser.newContext({ viewport: PHONE, ...options });
  const pages = {
    '/': '<!doctype html><meta charset="utf-8"><body><script src="/main.js"></script>',
    '/host': HOST,
    '/main.js': script,
  };
  await context.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill({
      body: pages[pathname] ?? '',
      contentType: pathname.endsWith('.js') ? 'text/javascript' : 'text/html',
    });
  });
  const page = await context.newPage();
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(ORIGIN + path);
  return page;
}

it('has a probe of the type that the contract names', () => {
  const { stdout, status } = spawnSync('npx', ['tsc', '-p', TOUR], { encoding: 'utf8' });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

it('keeps the probe contract: routes that work, forks that touch nothing, loads that redraw', async () => {
  const page = await open();
  const player = await playerOf(page);
  await player.tap('start');

  const routes = Object.fromEntries((await player.actions()).map(({ name, via }) => [name, via]));
  expect(routes).toEqual({
    buy: [{ tap: 'tab-wares' }, { tap: 'buy-11' }],
    merge: [{ tap: 'tab-board' }, { drag: 'cell-0', to: 'cell-1' }],
    beg: [{ tap: 'street' }, { tap: 'beg' }],
  });
  await player.tap('tab-board');
  await player.drag('cell-0', 'cell-1');
  expect((await player.state()).cells).toEqual([null, 'b', null, 'b']);

  const forked = await page.evaluate(() => {
    const fork = window.kit.probe.fork(window.kit.probe.state());
    return [fork.act('beg'), fork.act('steal'), fork.state().coins];
  });
  expect([...forked, (await player.state()).coins]).toEqual([true, false, 51, 50]);
  expect(await player.texts()).not.toContain('Thanks');

  await player.tap('street');
  expect(await player.controls()).toEqual(['close', 'beg']);
  expect((await player.actions()).find(({ name }) => name === 'buy').via[0]).toEqual({ tap: 'close' });

  await player.given({ coins: 7, news: 'Rain' });
  expect(await player.texts()).toEqual(expect.arrayContaining(['7', 'Rain']));
  expect(await player.controls()).toEqual(['read']);
  await player.tap('read');
  await player.tap('tab-wares');
  await player.tap('buy-0');
  expect(await player.texts()).toContain('Not enough coins');
});

it('scrolls lists, takes no tap on what is clipped, and plays by keys', async () => {
  const page = await open();
  const player = await playerOf(page);
  await player.key('Enter');

  const [first, street] = [await player.boxOf('buy-0'), await player.boxOf('street')];
  await player.stroke(await player.boxOf('buy-3'), { x: first.x, y: first.y + 60 });
  await player.frames(4, 200);
  expect((await player.boxOf('buy-1')).y).toBeLessThan(first.y - 40);

  await page.mouse.move(first.x, first.y);
  await page.mouse.wheel(0, 5000);
  await expect.poll(async () => (await player.boxOf('buy-11')).y, { timeout: 60_000 }).toBeLessThan(street.y);
  await player.frames();
  const boxes = await Promise.all([...Array(12).keys()].map((ware) => player.boxOf(`buy-${ware}`)));
  const underHeader = boxes.find(({ y }) => y > 0);
  await player.stroke({ x: underHeader.x - underHeader.width / 2 + 2, y: Math.max(1, underHeader.y - 20) });
  await player.tap('buy-11');
  expect((await player.state()).bought).toEqual([11]);

  const tutorial = await page.evaluate(() => window.kit.topOfText('Beg a coin'));
  expect(tutorial).toBeGreaterThan(street.y + street.height / 2);

  await player.key('KeyS');
  for (const code of ['Tab', 'Tab', 'Enter', 'Escape']) await player.key(code);
  expect((await player.state()).coins).toBe(41);
  await player.frames();
  expect((await player.boxOf('street')).y).toBeGreaterThan(street.y);
});

it('takes touch on a sharp, dense screen, and keeps its dialog through a turn of the phone and a change of language', async () => {
  const page = await open('/', { deviceScaleFactor: 2, locale: 'zh-CN', hasTouch: true });
  const player = await playerOf(page);
  const canvas = () => page.$eval('canvas', ({ width, height, clientWidth }) => [width, height, clientWidth]);
  expect(await canvas()).toEqual([780, 1400, 390]);
  await player.touch('start');
  await player.touch('tab-board');
  await player.touch('cell-0', 'cell-1');
  expect((await player.state()).cells).toEqual([null, 'b', null, 'b']);
  await player.touch('pad');
  await player.touch('right', 'left');
  await player.touch('up');
  const cdp = await context.newCDPSession(page);
  const touchPoints = await Promise.all(
    ['run', 'hop'].map(async (name, id) => ({ ...(await player.boxOf(name)), id })),
  );
  await cdp.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: touchPoints.map(({ x, y, id }) => ({ x, y, id })),
  });
  await player.frames(1, 100);
  await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await player.frames(2, 100);
  expect((await player.state()).inputs).toEqual(['left', 'up', '+run', '+hop', '+run', '+hop', '-run', '-hop']);
  // A row in a scenery keeps its size.
  expect(touchPoints[0].height).toBeCloseTo((await player.boxOf('up')).height);
  await player.touch('close');
  await player.touch('menu');

  await page.setViewportSize({ width: 700, height: 390 });
  await expect.poll(canvas, { timeout: 60_000 }).toEqual([1400, 780, 700]);
  await player.frames(2);
  expect(await player.texts()).toEqual(expect.arrayContaining(['暂停', '街道']));
  await player.tap('language');
  expect(await player.texts()).toEqual(expect.arrayContaining(['Paused', 'Street']));

  const { playedMs } = (await player.state()).kit;
  await player.frames(3, 200);
  expect((await player.state()).kit.playedMs).toBe(playedMs);
});

it('plays music and effects until muted, and remembers the mute and the game', async () => {
  const page = await open();
  let player = await playerOf(page);
  const countSounds = () =>
    page.evaluate(() => {
      const start = Reflect.get(AudioBufferSourceNode.prototype, 'start');
      window.sounds = 0;
      AudioBufferSourceNode.prototype.start = function (...args) {
        if (this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)) window.sounds++;
        start.apply(this, args);
      };
    });
  const soundsAfterFrame = async () => {
    await player.frames(1, 120);
    return page.evaluate(() => window.sounds);
  };
  await countSounds();
  await player.tap('start');
  await expect.poll(soundsAfterFrame, { timeout: 60_000 }).toBeGreaterThan(4);
  await player.tap('buy-1');
  await player.tap('menu');
  await player.tap('mute');

  await page.reload();
  player = await playerOf(page);
  await countSounds();
  expect(await player.texts()).toContain('Continue');
  await player.tap('start');
  await player.tap('buy-2');
  expect([await soundsAfterFrame(), (await player.state()).bought]).toEqual([0, [1, 2]]);
});

it('saves through its host, pauses and reports a score in a frame with no storage', async () => {
  const page = await open('/host');
  const frame = page.frames()[1];
  const heard = (type) => page.evaluate(`heard.findLast((message) => message.type === '${type}')`);
  let player = await playerOf(page, frame);
  await expect(frame.evaluate(() => localStorage.length)).rejects.toThrow(/sandboxed/);
  await player.tap('start');
  await player.tap('buy-2');
  await player.frames(3, 200);
  await expect.poll(() => heard('score'), { timeout: 60_000 }).toMatchObject({ score: 1 });

  await frame.goto(`${ORIGIN}/`);
  player = await playerOf(page, frame);
  await expect.poll(async () => (await player.state()).bought, { timeout: 60_000 }).toEqual([2]);
  await player.frames(2);
  await player.tap('start');

  const advances = async () => {
    const before = (await player.state()).kit.playedMs;
    await player.frames(1, 200);
    return (await player.state()).kit.playedMs > before;
  };
  for (const type of ['pause', 'resume']) {
    await page.evaluate((sent) => frames[0].postMessage({ channel: 'ninegate', type: sent }, '*'), type);
    await expect.poll(advances, { timeout: 60_000 }).toBe(type === 'resume');
  }

  await player.given({ bought: [1, 2, 3, 4] });
  await player.tap('buy-0');
  await expect.poll(() => heard('ended'), { timeout: 60_000 }).toMatchObject({ outcome: 'won', score: 5 });
  await player.frames();
  await player.tap('restart');
  expect(await player.state()).toMatchObject({ coins: 50, bought: [] });
});
