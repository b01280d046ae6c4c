import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession } from 'playwright-core';
import type { Tab } from './tab.js';

/** Limits are in processor time, not wall time, so that a busy machine does not make a game look hung. */
export const HANG_CPU_S = 4;
/** For a play that is known to hang, and is repeated to learn where. */
const KNOWN_HANG_CPU_S = 1;
export const TASK_CPU_S = 90;
/** No frame and no work either: the browser is at fault, or the page waits for something that never comes. */
const SILENCE_MS = 120_000;
const POLL_MS = 250;

export type Trouble = { kind: 'hang'; stack?: string } | { kind: 'crash' } | { kind: 'silence' };

async function cpuSeconds(cdp: CDPSession): Promise<number> {
  const { metrics } = await cdp.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? 0;
}

export class Watchdog {
  private beats = 0;
  private scriptUrls: Map<string, string> | undefined;

  constructor(private readonly tab: Tab) {}

  /** The debugger cannot be attached to a page that already spins, and it slows every boot, so it is rarely on. */
  async expectHang(): Promise<void> {
    const urls = (this.scriptUrls = new Map());
    this.tab.cdp.on('Debugger.scriptParsed', ({ scriptId, url }) => urls.set(scriptId, url));
    await this.tab.cdp.send('Debugger.enable');
  }

  /** The page has completed a frame. */
  beat(): void {
    this.beats++;
  }

  /** Settles only if the page gets into trouble before `stop`. `onOvertime` is for one that works, but too slowly. */
  watch(stop: AbortSignal, onOvertime: () => void): Promise<Trouble> {
    // A question to a dying page fails before its crash is announced.
    const never = () => new Promise<never>(() => {});
    return Promise.race([
      this.tab.crashed.then((): Trouble => ({ kind: 'crash' })),
      this.silence(stop).catch(never),
      this.overwork(stop, onOvertime).catch(never),
    ]);
  }

  private async silence(signal: AbortSignal): Promise<Trouble> {
    for (let beats = -1; beats !== this.beats; await sleep(SILENCE_MS, undefined, { signal })) beats = this.beats;
    return { kind: 'silence' };
  }

  private async overwork(signal: AbortSignal, onOvertime: () => void): Promise<Trouble> {
    let last = { beats: -1, cpuS: 0 };
    let firstCpuS: number | undefined;
    for (;;) {
      await sleep(POLL_MS, undefined, { signal });
      const cpuS = await cpuSeconds(this.tab.cdp);
      // The count begins again with each page.
      if (cpuS < last.cpuS) last.cpuS = firstCpuS = cpuS;
      if (cpuS - (firstCpuS ??= cpuS) > TASK_CPU_S) onOvertime();
      if (last.beats !== this.beats) last = { beats: this.beats, cpuS };
      else if (cpuS - last.cpuS > (this.scriptUrls ? KNOWN_HANG_CPU_S : HANG_CPU_S)) break;
    }
    return { kind: 'hang', stack: this.scriptUrls && (await this.interrupt(this.scriptUrls)) };
  }

  private async interrupt(urls: Map<string, string>): Promise<string> {
    const { cdp } = this.tab;
    const stack = new Promise<string>((resolve) =>
      cdp.once('Debugger.paused', ({ callFrames }) => {
        const lines = callFrames.slice(0, 30).map(({ location: { scriptId, lineNumber, columnNumber = 0 } }) => {
          return `    at ${urls.get(scriptId)}:${lineNumber + 1}:${columnNumber + 1}`;
        });
        resolve(lines.join('\n'));
      }),
    );
    await cdp.send('Debugger.pause');
    return stack;
  }
}
