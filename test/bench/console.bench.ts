import { findChromium } from '@ninegate/harness';
import { type Browser, chromium, type Page } from 'playwright-core';
import { call, hang, startScriptedModel } from '../support/scripted-model.js';
import { modelSettings, newGame } from '../support/scripted-runs.js';
import { startStack } from '../support/stack.js';

const ROUNDS = 200;
const PAIRS = 5;
/** A hard flick of the wheel, held for three seconds. */
const SCROLL = { yDistance: 12_000, speed: 4000 };
const VIEWPORT = { width: 1280, height: 720 };
const FEED = '[role=region][aria-label=Progress]';

const speechOf = (round: number) =>
  `**Round ${round}.** The orders pay too little, so \`rewardOf\` needs a look.\n\n- Read the rules\n- 找到订单的奖励`;

/** Four rows: a thought, a speech and two calls. They only read, since each edit would be built and booted. */
const roundOf = (round: number) => [
  speechOf(round),
  call('search_files', { text: `egg ${round}` }),
  call('search_files', { text: `order ${round}` }),
];

/** A reply that stalls is asked for again, so it takes several to keep the run at work. */
const longRun = () => ({
  ...newGame(),
  writer: [...Array.from({ length: ROUNDS }, (_, index) => roundOf(index + 1)), ...Array.from({ length: 9 }, hang)],
});

/** The floor: as many rows of bare text, in a box of the feed's size, with no script. */
async function openPlainList(browser: Browser, box: { width: number; height: number }): Promise<Page> {
  const rowsOf = (round: number) => [`Thought ${round}`, speechOf(round), `egg ${round}`, `order ${round}`];
  const rows = Array.from({ length: ROUNDS }, (_, index) => rowsOf(index + 1)).flat();
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.setContent(`<div role="region" aria-label="Progress" style="width: ${box.width}px; height: ${box.height}px;
    overflow-y: auto; background: white; font: 14px/1.6 system-ui; white-space: pre-wrap"
    >${rows.map((row) => `<div style="padding: 4px 14px">${row}</div>`).join('')}</div>`);
  return page;
}

/** The main thread's processor time, which other programs on the machine do not add to. */
async function stopwatchOf(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function busyMs() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value;
  }
  return { devtools, busyMs };
}

/** Scrolls back from the end with the wheel. The page is closed afterwards, so that it takes nothing from the next. */
async function scrollBack(page: Page) {
  const { devtools, busyMs } = await stopwatchOf(page);
  const feed = page.locator(FEED);
  const { x, y, width, height } = (await feed.boundingBox())!;
  const from = await feed.evaluate((box) => ((box.scrollTop = box.scrollHeight), box.scrollTop));
  await page.evaluate(
    'times = []; requestAnimationFrame(function count(time) { times.push(time); requestAnimationFrame(count); })',
  );

  const before = await busyMs();
  const centre = { x: x + width / 2, y: y + height / 2 };
  await devtools.send('Input.synthesizeScrollGesture', { ...centre, ...SCROLL, gestureSourceType: 'mouse' });
  const mainMs = (await busyMs()) - before;

  const frames = await page.evaluate<number[]>('times');
  const moved = from - (await feed.evaluate((box) => box.scrollTop));
  if (moved < SCROLL.yDistance / 2) throw new Error(`The list moved only ${moved} pixels.`);
  await page.close();
  return { fps: (1000 * (frames.length - 1)) / (frames.at(-1)! - frames[0]!), mainMs: mainMs / frames.length };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;

/** The run is still at work, so its animations and its stream are live. */
export async function measure(browser: Browser, runUrl: string) {
  const pairs = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    const page = await browser.newPage({ viewport: VIEWPORT, locale: 'en-US' });
    const began = performance.now();
    await page.goto(runUrl);
    await page.getByText(`Round ${ROUNDS}.`).waitFor({ timeout: 120_000 });
    const openMs = performance.now() - began;
    const box = (await page.locator(FEED).boundingBox())!;
    const feed = await scrollBack(page);
    pairs.push({ openMs, feed, plain: await scrollBack(await openPlainList(browser, box)) });
  }
  const frameShare = median(pairs.map(({ feed, plain }) => feed.fps / plain.fps));
  const mainMs = median(pairs.map(({ feed }) => feed.mainMs));
  const plainMs = median(pairs.map(({ plain }) => plain.mainMs));
  const openS = median(pairs.map(({ openMs }) => openMs)) / 1000;
  console.error(`  Frames a second: ${pairs.map(({ feed, plain }) => `${feed.fps | 0}/${plain.fps | 0}`).join(', ')}`);
  console.error(`  The plain list's main thread: ${plainMs.toFixed(2)} ms a frame`);
  return [
    {
      name: `Frames drawn in scrolling a ${ROUNDS}-round run, as a share of a plain list's`,
      value: frameShare,
      target: 'at least 0.95',
      met: frameShare >= 0.95,
    },
    { name: 'Main-thread ms a frame in that scrolling', value: mainMs, target: 'at most 2', met: mainMs <= 2 },
    { name: 'Seconds to open that run, with nothing cached', value: openS, target: 'at most 3', met: openS <= 3 },
  ];
}

export async function run() {
  const model = await startScriptedModel(longRun());
  const stack = await startStack({ env: modelSettings(model) });
  const browser = await chromium.launch({ executablePath: findChromium(process.env.NINEGATE_CHROMIUM) });
  try {
    const { revision, policy } = await stack.client.getPolicy();
    await stack.client.changePolicy({ body: { baseRevision: revision, policy: { ...policy, rounds: 250 } } });
    const { runId } = await stack.client.startRun({ body: { text: 'A long one' } });
    for await (const { event } of stack.client.streamRun({ runId })) {
      if (event.type === 'CUSTOM' && event.name === 'cost' && event.value.rounds >= ROUNDS) break;
    }
    return await measure(browser, `${stack.gatewayUrl}/console/runs/${runId}#key=${stack.apiKey}`);
  } finally {
    await browser.close();
    await stack.stop();
    await model.close();
  }
}
