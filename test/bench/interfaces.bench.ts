import { execFile } from 'node:child_process';
import { appendFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { findChromium } from '@ninegate/harness';
import { chromium } from 'playwright-core';
import { startScriptedModel } from '../support/scripted-model.js';
import { BRIEF, changeGame, edit, modelSettings, newGame } from '../support/scripted-runs.js';
import { cleanEnvironment, startStack } from '../support/stack.js';
import { atMost, median } from './operations/figures.js';
import { longBrief, manyModules } from './interfaces/inputs.js';

const BIN = fileURLToPath(new URL('../../apps/cli/bin/ninegate.js', import.meta.url));
const VERSIONS = 100;
/** The large inputs are at least ten times the small ones. */
const MOST_GROWTH = 3;

interface Size {
  brief: string;
  dir: string;
  gameId: string;
  runId: string;
}

export async function run() {
  const model = await startScriptedModel();
  const stack = await startStack({ env: modelSettings(model) });
  const browser = await chromium.launch({ executablePath: findChromium(process.env.NINEGATE_CHROMIUM) });
  const scratch = await mkdtemp(path.join(tmpdir(), 'ninegate-bench-'));
  const { client: api, gatewayUrl, apiKey } = stack;
  const sizes = [BRIEF, longBrief()].map((brief, index) => ({ brief, dir: path.join(scratch, `${index}`) }) as Size);
  const measures: ReturnType<typeof atMost>[] = [];

  async function compare(name: string, repeats: number, act: (size: Size) => Promise<unknown>) {
    const times = sizes.map((): number[] => []);
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const [index, size] of sizes.entries()) {
        const began = performance.now();
        await act(size);
        times[index]!.push(performance.now() - began);
      }
    }
    const [small, large] = times.map(median) as [number, number];
    const label = `${name}, large (${Math.round(large)} ms) against small (${Math.round(small)} ms)`;
    measures.push(atMost(label, large / small, MOST_GROWTH));
  }

  const env = { ...cleanEnvironment(), NINEGATE_GATEWAY_URL: gatewayUrl, NINEGATE_API_KEY: apiKey };
  const command = async (...args: string[]) =>
    JSON.parse((await promisify(execFile)(process.execPath, [BIN, ...args, '--json'], { env, cwd: scratch })).stdout);
  const latest = async ({ gameId }: Size) => ({ gameId, version: (await api.getGame({ gameId })).lastVersion });

  async function open(address: string, text: string, tab?: string) {
    const page = await browser.newPage({ locale: 'en-US' });
    // What a game costs to draw in software is not the console's.
    await page.route('**/play/**/', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(`${gatewayUrl}/console${address}#key=${apiKey}`);
    if (tab) await page.getByRole('tab', { name: tab }).click();
    await page.getByText(text).filter({ visible: true }).first().waitFor();
    await page.close();
  }

  try {
    await compare('CLI: create', 3, async (size) => {
      model.play(newGame());
      await writeFile(path.join(scratch, 'brief.md'), size.brief);
      const { gameId, runId } = await command('create', '--file', 'brief.md', '--yes');
      Object.assign(size, { gameId, runId });
    });

    const { gameId } = sizes[1]!;
    const { accepted, message } = await api.editFiles({ gameId, body: { baseVersion: 1, files: manyModules() } });
    if (!accepted) throw new Error(message);
    for (let version = 3; version <= VERSIONS; version++) await api.rollBack({ gameId, body: { version: 2 } });

    await compare('CLI: pull', 3, async ({ gameId, dir }) => {
      await rm(dir, { recursive: true, force: true });
      await command('pull', gameId, dir);
    });
    await compare('CLI: verify', 3, ({ dir }) => command('verify', dir));
    await compare('CLI: push', 3, async ({ dir }) => {
      await appendFile(path.join(dir, 'src/main.ts'), '// Edited by hand.\n');
      await command('push', dir);
    });
    await compare('CLI: change', 3, ({ gameId }) => {
      model.play(changeGame(edit('Fresh every', 'Fresh every new')));
      return command('change', gameId, 'A new tagline', '--yes');
    });
    await compare('CLI: costs', 3, ({ gameId }) => command('costs', '--game', gameId));

    await compare('API: a game', 21, ({ gameId }) => api.getGame({ gameId }));
    await compare('API: its newest four versions', 21, ({ gameId }) => api.listVersions({ gameId, limit: 4 }));
    await compare('API: a version', 9, async (size) => api.getVersion(await latest(size)));
    await compare('API: its source', 9, async (size) => api.downloadSource(await latest(size)));
    await compare("API: a change's differences", 9, async (size) => {
      const { gameId, version } = await latest(size);
      await api.diffVersions({ gameId, from: version - 1, to: version });
    });
    await compare('API: rollback', 9, async (size) => {
      const { gameId, version } = await latest(size);
      await api.rollBack({ gameId, body: { version } });
    });
    await compare("API: a run's events", 9, ({ runId }) => api.followRun(runId));

    await compare('Console: a run', 3, ({ runId }) => open(`/runs/${runId}`, 'Version 1 is ready to play'));
    await compare('Console: a game', 3, ({ gameId }) => open(`/games/${gameId}`, 'A tap collects an egg'));
    await compare('Console: its history', 3, ({ gameId }) => open(`/games/${gameId}`, 'Changes', 'History'));
    await compare('Console: its source', 3, ({ gameId }) => open(`/games/${gameId}`, 'startGame', 'Source'));
    return measures;
  } finally {
    await browser.close();
    await stack.stop();
    await model.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
