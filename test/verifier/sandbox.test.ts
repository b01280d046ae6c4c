import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BrowserPool } from '../../packages/harness/src/browser/pool.js';

/** The command lines given to a browser that records them and refuses to start. */
async function launchesAs(userId: number): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), 'ninegate-sandbox-'));
  const user = vi.spyOn(process, 'getuid').mockReturnValue(userId);
  onTestFinished(() => (user.mockRestore(), rm(folder, { recursive: true })));
  const program = join(folder, 'chromium');
  await writeFile(program, '#!/bin/sh\necho "$@" >> "$0.log"\nexit 1\n', { mode: 0o755 });
  await expect(new BrowserPool(program, '').warm()).rejects.toThrow('Chromium would not start');
  return (await readFile(`${program}.log`, 'utf8')).trim().split('\n');
}

test('only root runs Chromium without its sandbox, and a failure to start is not tried again without it', async () => {
  const [launch, ...others] = await launchesAs(1000);
  expect(launch).toContain('--headless');
  expect(launch).not.toMatch(/--(no|disable)-[\w-]*sandbox|--no-zygote|--single-process/);
  expect(others).toEqual([]);
  expect(await launchesAs(0)).toEqual([expect.stringContaining('--no-sandbox')]);
});
