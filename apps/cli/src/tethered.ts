import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { Failure } from './failure.js';
import type { Env } from './settings.js';

/** Waits for the end of its input, which comes however its owner dies, and then ends process group $1. */
const TETHER = `
read -r released && exit
kill -TERM "-$1"; kill -CONT "-$1"
for tenth in $(seq 100); do kill -0 "-$1" || exit; sleep 0.1; done
kill -KILL "-$1"`;

export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // It has already gone.
  }
}

/** Starts a program in a process group of its own, which outlives neither that program nor this process. */
export function spawnTethered(file: string, args: string[], options: SpawnOptions): ChildProcess {
  const child = spawn(file, args, { ...options, detached: true });
  const { pid } = child;
  if (pid === undefined) return child;

  const tether = spawn('/bin/sh', ['-c', TETHER, 'ninegate-tether', String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: '/usr/bin:/bin' },
  });
  tether.stdin.on('error', () => {});
  child.once('exit', () => {
    signalGroup(pid, 'SIGKILL');
    tether.stdin.end('released\n');
  });
  return child;
}

export const lastLines = (text: string, count = 12): string => text.trimEnd().split('\n').slice(-count).join('\n');

/** Runs a program to its end and returns all that it printed. */
export async function runTool(file: string, args: string[], env: Env, cwd?: string): Promise<string> {
  const child = spawnTethered(file, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', (text) => (output += text));
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Failure(`${path.basename(file)} failed:\n${lastLines(output)}`);
  return output;
}
