import { isDerivedPath, isKitPath, projectFromFolder } from '@ninegate/authoring';
import { Harness } from '@ninegate/harness';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';

const FOLDER = fileURLToPath(new URL('../fixtures/games/moonlit-apothecary', import.meta.url));

it('makes a rich game in few lines and a small download, which passes every gate', async () => {
  const files = await projectFromFolder(FOLDER);
  const own = [...files].filter(
    ([path]) => /^src\/.*\.(ts|json)$/.test(path) && !isKitPath(path) && !isDerivedPath(path),
  );
  const lines = own.flatMap(([, bytes]) => Buffer.from(bytes).toString().trimEnd().split('\n'));
  expect(own.length).toBeGreaterThanOrEqual(12);
  expect(lines.length).toBeLessThanOrEqual(1200);

  const harness = await Harness.start({ chromium: process.env.NINEGATE_CHROMIUM });
  onTestFinished(() => harness.close());
  const { verdict } = await harness.verify({ files, mode: 'full', seed: 1 });
  expect(verdict.gates.filter(({ status, findings }) => status !== 'passed' || findings.length > 0)).toEqual([]);

  const download = verdict.bundle.filter(({ path }) => !/phaser-[^/]*\.js$/.test(path));
  expect(download).toHaveLength(verdict.bundle.length - 1);
  expect(download.reduce((bytes, { size }) => bytes + size, 0)).toBeLessThanOrEqual(1_000_000);
});
