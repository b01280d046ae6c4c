import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Harness } from '@ninegate/harness';
import { GAMES, loadGame } from '../fixtures/play/games.js';

const VERDICTS = 500;
const EARLY = 20;
/** The others are quick checks, which open and close as much as a full verdict does, in a sixth of the time. */
const FULL_EVERY = 25;

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    // The process has just ended.
    return '';
  }
}

/** Of this process and all its descendants, with shared pages counted once. Linux only. */
function memoryMb(pid = process.pid): number {
  const own = Number(/^Pss:\s*(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0) / 1024;
  const isChild = (other: string) => /^\d+$/.test(other) && read(`/proc/${other}/status`).includes(`\nPPid:\t${pid}\n`);
  return readdirSync('/proc')
    .filter(isChild)
    .reduce((sum, child) => sum + memoryMb(Number(child)), own);
}

export async function run() {
  const harness = await Harness.start();
  const games = await Promise.all(GAMES.map((name) => loadGame(name)));
  const traces: string[] = [];
  let done = 0;

  async function work(until: number): Promise<void> {
    while (done < until) {
      const isFull = done % FULL_EVERY === 0;
      const files = games[isFull ? 0 : done % games.length]!;
      const seed = isFull ? 1 : done;
      done++;
      const { verdict } = await harness.verify({ files, mode: isFull ? 'full' : 'quick', seed });
      if (!verdict.passed) throw new Error(`A healthy game failed: ${JSON.stringify(verdict.gates)}`);
      if (isFull) traces.push(verdict.traceHash);
    }
  }

  async function memoryAfter(verdicts: number, lanes: number): Promise<number> {
    await Promise.all(Array.from({ length: lanes }, () => work(verdicts)));
    await sleep(1000);
    return memoryMb();
  }

  try {
    const early = await memoryAfter(EARLY, 2);
    await memoryAfter(100, 1);
    // More jobs than cores, so that the repeated game is also played under load.
    await memoryAfter(VERDICTS - EARLY, 3);
    const late = await memoryAfter(VERDICTS, 2);
    console.error({ earlyMb: early, lateMb: late });
    const distinct = new Set(traces).size;
    return [
      {
        name: `memory after ${VERDICTS} verdicts (1 in ${FULL_EVERY} full) against after ${EARLY}`,
        value: late / early,
        target: 'within 1.2×',
        met: late / early <= 1.2,
      },
      {
        name: `distinct traces in ${traces.length} runs of one game, most under load`,
        value: distinct,
        target: 'exactly 1',
        met: distinct === 1,
      },
    ];
  } finally {
    await harness.close();
  }
}
