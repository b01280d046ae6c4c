import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startCommand } from './command.js';
import { scratch } from './scratch.js';

function inFolder(files = {}) {
  const cwd = scratch(files);
  return { cwd, ninegate: (...args) => startCommand(args, cwd, { NINEGATE_HOME: 'home' }).ended };
}

test('a new project passes, fails once it is broken, and never starts a stack', async () => {
  const { cwd, ninegate } = inFolder();
  expect((await ninegate('new', '--list', '--json')).json).toContainEqual({
    name: 'idle',
    description: expect.any(String),
  });
  expect((await ninegate('new', 'my game', '--template', 'idle')).code).toBe(0);
  expect(await ninegate('new', 'my game', '--template', 'merge')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not empty'),
  });

  const passed = await ninegate('verify', 'my game', '--quick', '--seed', '7', '--report', 'report.html', '--json');
  expect(passed).toMatchObject({ code: 0, json: { passed: true, seed: 7 } });
  expect(readFileSync(path.join(cwd, 'report.html'), 'utf8')).toContain('data:image/');

  appendFileSync(path.join(cwd, 'my game/src/main.ts'), 'const broken = (;\n');
  expect(await ninegate('verify', 'my game')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('src/main.ts'),
  });
  expect(existsSync(path.join(cwd, 'home'))).toBe(false);
});

test('a mistyped option still gives a script its JSON', async () => {
  const { code, json } = await inFolder().ninegate('--json', 'create', '--budget', 'lots');
  expect([code, json]).toEqual([2, { error: expect.stringContaining('Expected US dollars') }]);
});

test.each([
  [['verify', 'nowhere'], 'nowhere is not a folder'],
  [['verify', '.', '--spec', 'spec.yaml'], 'spec.yaml is not a valid play spec'],
  [['verify', '.', '--seed', '1.5'], 'Expected a whole number'],
  [['create', 'a game', '--budget', 'lots'], 'Expected US dollars'],
  [['create', 'a game'], 'NINEGATE_MODEL_BASE_URL and NINEGATE_MODEL_API_KEY'],
  [['new', 'game', '--template', 'nope'], 'There is no template'],
  [['craete'], 'Did you mean create?'],
])('%j ends with code 2 and a reason, and no stack trace', async (args, reason) => {
  const { code, stdout, stderr } = await inFolder({ 'spec.yaml': 'scenarios: 3' }).ninegate(...args);
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining(reason)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
