import { Injectable } from '@nestjs/common';
import { newId, zonelessTime, type DeltaEvent, type LiveDelta, type RunEvent } from '@ninegate/contracts';
import { findRun, findVersion, readEvents, RunStore } from '@ninegate/runs';
import { LRUCache } from 'lru-cache';
import { PlayAddresses } from '../play/play-addresses.js';
import { formatCursor } from './cursor.js';

const PAGE_EVENTS = 128;
const PAGE_BYTES = 256 * 1024;

export interface Page {
  frames: Buffer;
  lastSeq: number;
  endsReply: boolean;
}

const deltaFrames = new WeakMap<LiveDelta, string>();

export function deltaFrame(value: LiveDelta): string {
  let frame = deltaFrames.get(value);
  if (!frame) {
    const stamp = { id: newId(), created_at: zonelessTime(Date.now()), metadata: {} };
    frame = `data: ${jsonLine({ type: 'CUSTOM', name: 'delta', value, ...stamp } satisfies DeltaEvent)}\n\n`;
    deltaFrames.set(value, frame);
  }
  return frame;
}

/** Python's `splitlines`, and so httpx, also breaks at these three, which JSON leaves as they are. */
const jsonLine = (value: object) =>
  JSON.stringify(value).replaceAll(
    /[\u0085\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Stored events as SSE frames. The log never changes, so readers at one place share one query and one buffer. */
@Injectable()
export class EventPages {
  private readonly pages = new LRUCache<string, Page, { runId: string; afterSeq: number }>({
    maxSize: 16 * 2 ** 20,
    sizeCalculation: ({ frames }) => frames.length + 200,
    ttl: 5000,
    fetchMethod: (_key, _stale, { context }) => this.load(context.runId, context.afterSeq),
    ignoreFetchAbort: true,
  });

  constructor(
    private readonly store: RunStore,
    private readonly addresses: PlayAddresses,
  ) {}

  /** Only for a place that is known to have an event after it. */
  after(runId: string, afterSeq: number): Promise<Page> {
    return this.pages.forceFetch(`${runId}-${afterSeq}`, { context: { runId, afterSeq } });
  }

  private async load(runId: string, afterSeq: number): Promise<Page> {
    const frames: Buffer[] = [];
    let [bytes, lastSeq, endsReply] = [0, afterSeq, false];
    for (const { seq, event } of await readEvents(this.store.sql, runId, afterSeq, PAGE_EVENTS)) {
      const frame = Buffer.from(
        `id: ${formatCursor({ runId, seq })}\ndata: ${jsonLine(await this.withAddress(event))}\n\n`,
      );
      frames.push(frame);
      [bytes, lastSeq, endsReply] = [bytes + frame.length, seq, event.type === 'REPLY_END'];
      if (bytes >= PAGE_BYTES) break;
    }
    if (frames.length === 0) throw new Error(`The log of run ${runId} has nothing after event ${afterSeq}`);
    return { frames: Buffer.concat(frames), lastSeq, endsReply };
  }

  private async withAddress(event: RunEvent): Promise<RunEvent> {
    if (event.type !== 'CUSTOM') return event;
    const { sql } = this.store;
    if (event.name === 'preview' || event.name === 'version') {
      const run = await findRun(sql, event.reply_id);
      event.value.playUrl = run && this.addresses.playUrl(run.gameId, event.value.bundleHash);
    } else if (event.name === 'result' && event.value.version !== undefined) {
      const version = await findVersion(sql, event.value.gameId, event.value.version);
      event.value = this.addresses.withPlayUrl(event.value, version?.content.bundleHash);
    }
    return event;
  }
}
