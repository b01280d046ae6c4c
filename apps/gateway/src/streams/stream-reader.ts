import type { ServerResponse } from 'node:http';
import type { LiveDelta } from '@ninegate/contracts';
import type { Cursor } from './cursor.js';
import { deltaFrame, type EventPages } from './event-pages.js';
import type { FeedListener } from './session-feeds.js';

/**
 * One open stream. It pulls the next page only when its socket has taken the last, and nothing is queued for it, so a
 * slow reader holds one page and delays nobody.
 */
export class StreamReader implements FeedListener {
  /** Undefined until the stream has begun. */
  private place?: { runId?: string };
  private wake = () => {};

  constructor(
    private readonly response: ServerResponse,
    private readonly pages: EventPages,
  ) {
    response.on('drain', () => this.wake()).on('close', () => this.wake());
  }

  onGrowth(): void {
    this.wake();
  }

  onDelta(delta: LiveDelta): void {
    if (delta.runId === this.place?.runId) this.offer(deltaFrame(delta));
  }

  /** Writes what may be left out, unless the reader is behind. */
  offer(frame: string): void {
    if (this.place && this.isOpen && !this.response.writableNeedDrain) this.response.write(frame);
  }

  /** Returns when the reader has gone or, given `oneRun`, after that run's end. */
  async pump(from: Cursor, ends: ReadonlyMap<string, number>, oneRun: boolean): Promise<void> {
    const cursor = { ...from };
    this.place = cursor;
    while (this.isOpen) {
      const { runId, seq } = cursor;
      const isBehind = runId !== undefined && seq < (ends.get(runId) ?? 0);
      const nextRun = isBehind || oneRun ? undefined : runAfter(runId, ends);
      if (nextRun) {
        Object.assign(cursor, { runId: nextRun, seq: 0 });
      } else if (isBehind && !this.response.writableNeedDrain) {
        const page = await this.pages.after(runId, seq);
        if (this.isOpen) this.response.write(page.frames);
        cursor.seq = page.lastSeq;
        if (oneRun && page.endsReply) return;
      } else {
        await new Promise<void>((resolve) => (this.wake = resolve));
      }
    }
  }

  /** The reader loses nothing by it, as it comes back with the id of its last whole frame. */
  cut(): void {
    if (this.response.writableNeedDrain) this.response.destroy();
    else this.response.end();
  }

  private get isOpen(): boolean {
    return !this.response.destroyed && !this.response.writableEnded;
  }
}

function runAfter(runId: string | undefined, ends: ReadonlyMap<string, number>): string | undefined {
  const runIds = [...ends.keys()];
  return runIds[runId === undefined ? 0 : runIds.indexOf(runId) + 1];
}
