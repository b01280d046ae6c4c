import type { OutgoingHttpHeaders } from 'node:http';
import { HttpException, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { hasEnded, STREAM_HEARTBEAT_MS } from '@ninegate/contracts';
import { Health, Log } from '@ninegate/platform';
import type { Run } from '@ninegate/runs';
import type { FastifyReply } from 'fastify';
import { Gauge } from 'prom-client';
import { Doorkeeper } from '../tenants/doorkeeper.js';
import { formatCursor, parseCursor, type Cursor } from './cursor.js';
import { EventPages } from './event-pages.js';
import { SessionFeeds } from './session-feeds.js';
import { StreamReader } from './stream-reader.js';

export interface StreamOrder {
  sessionId: string;
  /** The session's newest run or, given `oneRun`, the only run to be read. */
  run: Run | undefined;
  oneRun: boolean;
  after: string | undefined;
  /** Throws a refusal once the caller may no longer read it. */
  recheck(): Promise<unknown>;
}

function startOf({ run, oneRun }: StreamOrder, given: string | undefined, ends: ReadonlyMap<string, number>): Cursor {
  if (run && oneRun)
    return { runId: run.id, seq: given ? parseCursor(given, new Map([[run.id, ends.get(run.id) ?? 0]])).seq : 0 };
  if (given) return parseCursor(given, ends);
  return { runId: run?.id, seq: run && hasEnded(run.status) ? run.lastEvent : 0 };
}

@Injectable()
export class Streams implements OnModuleDestroy {
  private readonly readers = new Set<StreamReader>();
  private readonly open: Gauge;
  private closing = false;

  constructor(
    private readonly feeds: SessionFeeds,
    private readonly pages: EventPages,
    private readonly doorkeeper: Doorkeeper,
    private readonly log: Log,
    health: Health,
  ) {
    this.open = new Gauge({
      name: 'ninegate_open_streams',
      help: 'Event streams now open',
      registers: [health.metrics],
    });
  }

  onModuleDestroy(): void {
    this.closing = true;
    for (const reader of this.readers) reader.cut();
  }

  async serve(reply: FastifyReply, order: StreamOrder): Promise<void> {
    const { run, oneRun, sessionId } = order;
    const reader = new StreamReader(reply.raw, this.pages);
    const feed = this.feeds.join(sessionId, reader);
    try {
      await this.feeds.refresh([sessionId]);
      const from = startOf(order, String(reply.request.headers['last-event-id'] ?? '') || order.after, feed.ends);
      // 204 is how a browser's EventSource is told not to come back.
      if (run && oneRun && hasEnded(run.status) && from.seq === run.lastEvent) return void reply.status(204);
      begin(reply, from);
      await this.keep(
        reader,
        () => reader.pump(from, feed.ends, oneRun),
        async () => {
          await this.doorkeeper.keyOf(reply.request.headers);
          await order.recheck();
        },
      );
      reply.raw.end();
    } finally {
      feed.leave();
    }
  }

  private async keep(reader: StreamReader, pump: () => Promise<void>, recheck: () => Promise<void>): Promise<void> {
    const heartbeat = setInterval(() => {
      reader.offer(':\n\n');
      recheck().catch((error: unknown) => error instanceof HttpException && reader.cut());
    }, STREAM_HEARTBEAT_MS);
    this.open.set(this.readers.add(reader).size);
    try {
      if (!this.closing) await pump();
    } catch (err) {
      this.log.warn({ err }, 'A stream was cut short, and its reader will come back');
    } finally {
      clearInterval(heartbeat);
      this.readers.delete(reader);
      this.open.set(this.readers.size);
    }
  }
}

function begin(reply: FastifyReply, from: Cursor): void {
  reply.hijack();
  reply.raw.writeHead(200, {
    ...(reply.getHeaders() as OutgoingHttpHeaders),
    'content-type': 'text/event-stream; charset=utf-8',
    'cache-control': 'no-cache',
    'x-accel-buffering': 'no',
    'last-event-id': formatCursor(from),
    // Or a stopping replica would wait for the idle socket, and the reader would come back on it.
    connection: 'close',
  });
  // An id with no data is no event. It gives a reader that is lost before its first event a place to come back to.
  reply.raw.write(`id: ${formatCursor(from)}\n\n`);
}
