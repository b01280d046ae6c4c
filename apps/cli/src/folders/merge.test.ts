import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../test/scratch.js';
import { readIfPresent, writeChanges } from './files.js';
import { hashesOf } from './link.js';
import { mergeInto } from './merge.js';

const NAMES = ['a.ts', 'src/b.ts', 'constructor'];
const version = fc
  .dictionary(fc.constantFrom(...NAMES), fc.constantFrom('1', '2', '3'))
  .map((files) => new Map(Object.entries(files)));
const bytesOf = (files: Map<string, string>) => new Map([...files].map(([name, text]) => [name, Buffer.from(text)]));

test('a pull brings every change, and touches an edit only where it reports a clash', async () => {
  const property = fc.asyncProperty(version, version, version, async (base, ours, theirs) => {
    const dir = scratch(Object.fromEntries(ours));
    const { changes, clashes } = await mergeInto(dir, hashesOf(bytesOf(base)), bytesOf(theirs));
    await writeChanges(dir, changes);
    for (const name of NAMES) {
      const [was, mine, incoming] = [base.get(name), ours.get(name), theirs.get(name)];
      expect((await readIfPresent(`${dir}/${name}`))?.toString()).toBe(incoming === was ? mine : incoming);
      expect(clashes.includes(name)).toBe(new Set([was, mine, incoming]).size === 3);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each(['../outside', '/outside', '.git/hooks/pre-commit', 'node_modules/phaser/index.js'])(
  'nothing is written of a project that holds %s',
  async (name) => {
    const root = scratch();
    await expect(
      writeChanges(
        `${root}/game`,
        bytesOf(
          new Map([
            ['a.ts', '1'],
            [name, '2'],
          ]),
        ),
      ),
    ).rejects.toThrow(name);
    expect(readdirSync(root)).toEqual([]);
  },
);
