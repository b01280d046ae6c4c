import { listTemplates, templateFiles } from '@ninegate/authoring';
import { findChromium } from '@ninegate/harness';
import { mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { failureOf, writeProject } from './on-disk.js';

const SITE = 'http://localhost/some/folder/';

let home, browser, lastInstalled;
beforeAll(async () => {
  home = await mkdtemp(path.join(tmpdir(), 'ninegate-standalone-'));
  browser = await chromium.launch({ executablePath: findChromium(process.env.NINEGATE_CHROMIUM) });
});
afterAll(async () => {
  await browser.close();
  await rm(home, { recursive: true });
});

/** Serves the built folder from below a site's top, and lets no request leave the browser. */
async function open(dist) {
  const page = await browser.newPage({ viewport: { width: 180, height: 320 } });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await page.route('**', (route) => {
    const url = route.request().url();
    if (url.startsWith(SITE)) return route.fulfill({ path: path.join(dist, url.slice(SITE.length)) });
    faults.push(`asked for ${url}`);
    return route.abort();
  });
  await page.goto(`${SITE}index.html`);
  return { page, faults };
}

it.each(listTemplates().map(({ name }) => name))(
  'the %s template installs, builds and plays by itself',
  async (name) => {
    const folder = path.join(home, name);
    await writeProject(folder, await templateFiles(name));
    // The first installs from nothing. The others start from its packages, which npm then checks against their own list.
    if (lastInstalled) await rename(path.join(lastInstalled, 'node_modules'), path.join(folder, 'node_modules'));
    expect(await failureOf(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund')).toBe('');
    lastInstalled = folder;
    expect(await failureOf(folder, 'npm', 'run', 'build')).toBe('');
    expect(await readdir(path.join(folder, 'dist'))).toContain('credits.json');

    const { page, faults } = await open(path.join(folder, 'dist'));
    const until = (test) => page.waitForFunction(test, undefined, { timeout: 120_000 });
    await until(() => window.ninegate?.controls().some((control) => control.name === 'start'));
    await page.keyboard.press('Enter');
    await until(() => window.ninegate.state().kit.playedMs > 0);
    expect(await page.evaluate(() => window.ninegate.actions().length)).toBeGreaterThan(0);
    expect(faults).toEqual([]);
    await page.close();
  },
);
