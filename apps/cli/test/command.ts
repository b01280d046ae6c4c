import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { cleanEnvironment } from '../../../test/support/stack.js';
import { isAlive } from './scratch.js';

const BIN = fileURLToPath(new URL('../bin/ninegate.js', import.meta.url));
export const PATIENTLY = { timeout: 120_000, interval: 100 };

/** Starts the built command, as a user's pipe would. */
export function startCommand(args: string[], cwd: string, env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...cleanEnvironment(), ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([code]) => ({
    code,
    ...output,
    json: args.includes('--json') && output.stdout ? JSON.parse(output.stdout) : undefined,
  }));
  async function says(text: string) {
    await expect.poll(() => output.stderr.includes(text) || child.stderr.closed, PATIENTLY).toBe(true);
    expect(output.stderr).toContain(text);
  }
  return { child, ended, says };
}

export const expectGone = (processes: { pid: number }[]) =>
  expect.poll(() => processes.filter(({ pid }) => isAlive(pid)), PATIENTLY).toEqual([]);
