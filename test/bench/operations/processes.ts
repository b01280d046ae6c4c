import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const TICKS_PER_S = 100;

export const parentOf = (pid: number) =>
  Number(execFileSync('ps', ['-o', 'ppid=', '-p', `${pid}`], { encoding: 'utf8' }));

/** `Pss` counts a page that several processes share once among them; `Rss` counts it in each. */
export function memoryBytes(pid: number, kind: 'Pss' | 'Rss'): number {
  try {
    const rollup = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
    return 1024 * Number(new RegExp(`^${kind}:\\s+(\\d+)`, 'm').exec(rollup)![1]);
  } catch {
    // It has ended since it was listed.
    return 0;
  }
}

export function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ').slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_PER_S;
}
