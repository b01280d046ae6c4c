import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession } from 'playwright-core';
import type { Tab } from './tab.js';

/** Processor time, not wall time, so that a busy machine does not make a game look hung. */
export const HANG_CPU_S = 4;
/** Typed arrays lie outside the heap, whose own limit the browser enforces. */
export const BUFFER_LIMIT_MB = 1024;
/** No frame and no work either: the browser is at fault, or the page waits for something that never comes. */
const SILENCE_MS = 120_000;
const POLL_MS = 250;

export type Trouble = { kind: 'hang' | 'memory'; stack?: string } | { kind: 'silence' };

async function cpuSeconds(cdp: CDPSession): Promise<number> {
  const { metrics } = await cdp.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? 0;
}

/** Interrupts the running script and reads its stack. The debugger is off until now, as it slows the page. */
async function interrupt(cdp: CDPSession): Promise<string | undefined> {
  const urls = new Map<string, string>();
  cdp.on('Debugger.scriptParsed', ({ scriptId, url }) => urls.set(scriptId, url));
  const paused = new Promise<string>((resolve) =>
    cdp.once('Debugger.paused', ({ callFrames }) => {
      const lines = callFrames.slice(0, 30).map(({ location: { scriptId, lineNumber, columnNumber = 0 } }) => {
        return `    at ${urls.get(scriptId)}:${lineNumber + 1}:${columnNumber + 1}`;
      });
      resolve(lines.join('\n'));
    }),
  );
  for (const method of ['Debugger.enable', 'Debugger.pause'] as const) cdp.send(method).catch(() => undefined);
  return Promise.race([paused, sleep(10_000, undefined, { ref: false })]);
}

export class Watchdog {
  private beats = 0;

  constructor(private readonly tab: Tab) {}

  /** The page has completed a frame. */
  beat(): void {
    this.beats++;
  }

  /** Settles only if the page gets into trouble before `stop` is aborted. */
  async watch(stop: AbortSignal): Promise<Trouble> {
    const { cdp, crashed } = this.tab;
    const never = new Promise<never>(() => {});
    const crash = crashed.then((): Trouble => ({ kind: 'memory' }));
    // A question to a dying page fails before its crash is announced.
    const trouble = await Promise.race([
      crash,
      this.silence(stop).catch(() => never),
      this.overwork(stop).catch(() => never),
    ]);
    if (trouble.kind === 'silence' || !this.tab.isUsable) return trouble;
    return { kind: trouble.kind, stack: await Promise.race([interrupt(cdp), crashed.then(() => undefined)]) };
  }

  private async silence(signal: AbortSignal): Promise<Trouble> {
    for (let beats = -1; beats !== this.beats; await sleep(SILENCE_MS, undefined, { signal })) beats = this.beats;
    return { kind: 'silence' };
  }

  private async overwork(signal: AbortSignal): Promise<Trouble> {
    const { cdp } = this.tab;
    let last = { beats: -1, cpuS: 0 };
    for (;;) {
      await sleep(POLL_MS, undefined, { signal });
      const [cpuS, heap] = await Promise.all([cpuSeconds(cdp), cdp.send('Runtime.getHeapUsage')]);
      if (heap.backingStorageSize > BUFFER_LIMIT_MB * 2 ** 20) return { kind: 'memory' };
      if (last.beats !== this.beats) last = { beats: this.beats, cpuS };
      else if (cpuS - last.cpuS > HANG_CPU_S) return { kind: 'hang' };
    }
  }
}
