import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const manifest = (name, dependencies = {}) => JSON.stringify({ name: `@ninegate/${name}`, dependencies });

function repository(files = {}) {
  const root = mkdtempSync(path.join(tmpdir(), 'ninegate-rooms-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const all = {
    'package.json': JSON.stringify({ dependencies: { '@ninegate/contracts': 'file:packages/contracts' } }),
    'package-lock.json': JSON.stringify({ packages: { 'node_modules/zod': { version: '4.6.7' } } }),
    'packages/contracts/package.json': manifest('contracts'),
    'packages/runs/package.json': manifest('runs', { '@ninegate/contracts': '*' }),
    'packages/runs/src/index.ts': `import { Id } from '@ninegate/contracts'; import './own.js'; import 'zod';`,
    'apps/gateway/package.json': manifest('gateway'),
    ...files,
  };
  for (const [file, text] of Object.entries(all)) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  }
  return root;
}

function check(...args) {
  const script = fileURLToPath(new URL('check.js', import.meta.url));
  const { status, stdout } = spawnSync(process.execPath, [script, ...args], { encoding: 'utf8' });
  return { status, lines: stdout.trim().split('\n') };
}

test('passes a repository that keeps to the table, whatever its comments, strings and tests say', () => {
  const root = repository({
    'packages/runs/src/words.ts': `// import '@ninegate/agent';\nexport const text = "import '@ninegate/agent'";`,
    'packages/runs/src/index.test.ts': `import '@ninegate/agent'; import '../../../test/support/servers.js';`,
  });
  expect(check(root)).toEqual({ status: 0, lines: ['3 rooms keep to the import table.'] });
});

test('finds a forbidden import in every form, types included', () => {
  const forms = [
    `import { Agent } from '@ninegate/agent';`,
    `import type { Model } from '@ninegate/agent';`,
    `export type { Tool } from '@ninegate/agent';`,
    `export * from '@ninegate/agent/deep.js';`,
    'await import(`@ninegate/agent`);',
    `type Lazy = import('@ninegate/agent').Agent;`,
    `require('@ninegate/agent');`,
    `import '../../agent/src/index.js';`,
  ];
  expect(check(repository({ 'packages/runs/src/bad.ts': forms.join('\n') }))).toEqual({
    status: 1,
    lines: forms.map(
      (_, line) => `packages/runs/src/bad.ts:${line + 1} imports packages/agent, which packages/runs may not`,
    ),
  });
});

test('finds an imported app, a path into another room, an unlisted dependency and an unknown room', () => {
  const root = repository({
    'apps/gateway/src/main.ts': `import '@ninegate/runs';\nimport '../../../packages/runs/src/index.js';`,
    'packages/runs/src/index.test.ts': `import '@ninegate/gateway';`,
    'packages/utils/package.json': manifest('utils'),
  });
  expect(check(root).lines).toEqual([
    'apps/gateway/src/main.ts:1 imports packages/runs, which apps/gateway/package.json does not list',
    'apps/gateway/src/main.ts:2 reaches into packages/runs by a path; import it by name',
    'packages/runs/src/index.test.ts:1 imports apps/gateway, and nothing may import an app',
    'packages/utils is not in test/boundaries/rooms.js',
  ]);
});

test('finds, and mends, a dependency that the packed root would lack', () => {
  const root = repository({ 'apps/gateway/package.json': manifest('gateway', { zod: '^4.0.0' }) });
  expect(check(root)).toMatchObject({ status: 1, lines: [expect.stringContaining('--fix')] });
  expect(check('--fix', root).status).toBe(0);
  expect(check(root).status).toBe(0);
  expect(JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8')).dependencies.zod).toBe('4.6.7');
});
