import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import xterm from '@xterm/headless';
import { expect, onTestFinished } from 'vitest';
import { cleanEnvironment } from '../../../test/support/stack.js';
import { shellWord } from '../src/output/text.js';
import { isAlive } from './scratch.js';

const BIN = fileURLToPath(new URL('../bin/ninegate.js', import.meta.url));
export const PATIENTLY = { timeout: 120_000, interval: 100 };

/** As if the command were on PATH, and not run by the npm that runs these tests. */
const environment = (own) => ({ ...cleanEnvironment(), npm_command: undefined, ...own });

/** Starts the built command, as a user's pipe would. */
export function startCommand(args: string[], cwd: string, env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: environment(env) });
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

export const KEYS = { down: '\x1b[B', enter: '\r', interrupt: '\x03' };

/** Starts it on a real pseudo-terminal, which util-linux's `script` makes, and reads the screen as a person would. */
export function startInTerminal(args: string[], cwd: string, env = {}) {
  const [cols, rows] = [100, 60];
  const line = `stty cols ${cols} rows ${rows}; exec ${[process.execPath, BIN, ...args].map(shellWord).join(' ')}`;
  const child = spawn('script', ['--quiet', '--return', '--flush', '--command', line, '/dev/null'], {
    cwd,
    env: environment({ SHELL: '/bin/sh', TERM: 'xterm-256color', ...env }),
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  child.stdout.on('data', (bytes) => terminal.write(bytes));

  function screen() {
    const { active } = terminal.buffer;
    return Array.from({ length: active.length }, (_, row) => active.getLine(row)!.translateToString(true)).join('\n');
  }
  return {
    type: (keys: string) => child.stdin.write(keys),
    ended: once(child, 'close').then(([code]) => code),
    async shows(pattern: RegExp) {
      let seen = '';
      await expect.poll(() => (seen = screen()), PATIENTLY).toMatch(pattern);
      return pattern.exec(seen)!;
    },
  };
}

export const expectGone = (processes: { pid: number }[]) =>
  expect.poll(() => processes.filter(({ pid }) => isAlive(pid)), PATIENTLY).toEqual([]);
