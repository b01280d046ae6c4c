import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { ProjectFiles } from '@ninegate/contracts';
import { findChromium } from '@ninegate/harness';
import { type Browser, chromium, type Page } from 'playwright-core';
import { findKey } from '../../../packages/harness/src/page/keys.js';
import type { Size } from '../../../packages/harness/src/page/protocol.js';
import type { Step } from '../../../packages/harness/src/page/explorer/step.js';

const MODULES = fileURLToPath(new URL('../../../node_modules', import.meta.url));
const ORIGIN = 'http://game.localhost/';
/** The slow baseline is timed until either of these has passed, and scaled. */
const SLICE = { gameMs: 30_000, wallMs: 4000 };

export const launch = () => chromium.launch({ executablePath: findChromium() });

async function openGame(
  browser: Browser,
  files: ProjectFiles,
  viewport: Size,
  prepare?: (page: Page) => Promise<unknown>,
) {
  const page = await browser.newPage({ viewport });
  await page.route('**', (route) => {
    const path = route.request().url().slice(ORIGIN.length) || 'index.html';
    const bytes = files.get(path);
    const contentType = { js: 'text/javascript', svg: 'image/svg+xml', html: 'text/html' }[path.split('.').at(-1)!];
    return bytes ? route.fulfill({ body: Buffer.from(bytes), contentType }) : route.abort();
  });
  await prepare?.(page);
  await page.goto(ORIGIN);
  return page;
}

/** Gives one of the explorer's inputs with Playwright's mouse and keyboard. */
async function give({ mouse, keyboard }: Page, step: Step, wait: (ms: number) => Promise<void>): Promise<void> {
  if (step.kind === 'picture') return;
  if (step.kind === 'wait') return wait(step.ms);
  if ('at' in step && step.at) await mouse.move(step.at.x, step.at.y);
  if (step.kind === 'tap' || step.kind === 'drag') {
    await mouse.down();
    await wait(step.kind === 'tap' ? (step.holdMs ?? 50) : 170);
    if (step.kind === 'drag') await mouse.move(step.to.x, step.to.y);
    await mouse.up();
  } else if (step.kind === 'keys') {
    for (const name of step.names) await keyboard.down(findKey(name)!.code);
    await wait(step.holdMs);
    for (const name of step.names) await keyboard.up(findKey(name)!.code);
  }
  await wait(step.restMs);
}

/** Wall time for each millisecond of play under `page.clock`, without its boot, on whichever renderer is faster. */
export async function pageClockRate(
  browser: Browser,
  files: ProjectFiles,
  viewport: Size,
  steps: Step[],
): Promise<number> {
  const rates: number[] = [];
  for (const renderer of ['webgl', 'canvas']) {
    const page = await openGame(browser, files, viewport, async (fresh) => {
      if (renderer === 'canvas')
        await fresh.addInitScript(() => void Reflect.deleteProperty(window, 'WebGLRenderingContext'));
      await fresh.clock.install({ time: 0 });
      await fresh.clock.pauseAt(1000);
    });
    for (let turn = 0; turn < 5; turn++) await page.clock.runFor(20).then(() => page.waitForLoadState('networkidle'));
    let [gameMs, startedMs] = [0, performance.now()];
    const wait = (ms: number) => page.clock.runFor(ms).then(() => void (gameMs += ms));
    for (const step of steps) {
      await give(page, step, wait);
      if (gameMs > SLICE.gameMs || performance.now() - startedMs > SLICE.wallMs) break;
    }
    // A game that insists on WebGL has no canvas without it. Reading the canvas waits for its drawing.
    const isRunning = await page.evaluate(() => !!document.querySelector('canvas')?.toDataURL());
    if (isRunning) rates.push((performance.now() - startedMs) / gameMs);
    await page.close();
  }
  return Math.min(...rates);
}

/** What a script would do after an edit: cold `tsc`, cold esbuild, a new browser, three seconds and a screenshot. */
export async function coldCheckMs(files: ProjectFiles, bundleFiles: ProjectFiles): Promise<number> {
  const cwd = await mkdtemp(join(tmpdir(), 'ninegate-bench-'));
  try {
    for (const [path, bytes] of files) {
      await mkdir(dirname(join(cwd, path)), { recursive: true });
      await writeFile(join(cwd, path), bytes);
    }
    await symlink(MODULES, join(cwd, 'node_modules'));
    const run = (tool: string, ...args: string[]) => promisify(execFile)(join(MODULES, '.bin', tool), args, { cwd });
    const loaders = ['svg', 'png', 'webp', 'woff2'].map((extension) => `--loader:.${extension}=dataurl`);

    const startedMs = performance.now();
    await run('tsc', '--noEmit');
    await run('esbuild', 'src/main.ts', '--bundle', '--outdir=dist', ...loaders);
    const browser = await launch();
    const page = await openGame(browser, bundleFiles, { width: 720, height: 1280 });
    await page.waitForTimeout(3000);
    await page.screenshot({ type: 'jpeg' });
    const tookMs = performance.now() - startedMs;
    await browser.close();
    return tookMs;
  } finally {
    await rm(cwd, { recursive: true });
  }
}
