import { Id, LiveDelta } from '@ninegate/contracts';
import type { Redis } from 'ioredis';
import { z } from 'zod';

export const Signal = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('events'), runId: Id, lastEvent: z.int() }),
  z.object({ kind: z.literal('delta'), delta: LiveDelta }),
  z.object({ kind: z.literal('ended'), runId: Id }),
]);
export type Signal = z.infer<typeof Signal>;

/** A session's channel carries `events` and `delta`; a run's carries `ended`, for the worker that holds it. */
export type Channel = `session:${string}` | `run:${string}`;

export interface RedisAccess {
  prefix: string;
  redis: Redis;
  connect(): Redis;
}

/** Wake-ups over Redis. Any of them may be lost, so a listener also looks at the database now and then. */
export class Signals {
  private readonly listeners = new Map<string, { subscribed: Promise<unknown>; all: Set<(signal: Signal) => void> }>();
  private subscriber?: Redis;

  constructor(private readonly access: RedisAccess) {}

  publish(channel: Channel, signal: Signal): void {
    const { redis, prefix } = this.access;
    if (redis.status === 'ready') redis.publish(`${prefix}:${channel}`, JSON.stringify(signal)).catch(() => {});
  }

  /** `subscribed` settles once signals flow. It stays pending for as long as Redis is away. */
  listen(channel: Channel, listener: (signal: Signal) => void): { subscribed: Promise<unknown>; stop(): void } {
    const name = `${this.access.prefix}:${channel}`;
    const subscriber = this.connected();
    const entry = this.listeners.get(name) ?? {
      subscribed: subscriber.subscribe(name).catch(() => {}),
      all: new Set(),
    };
    this.listeners.set(name, entry);
    entry.all.add(listener);
    return {
      subscribed: entry.subscribed,
      stop: () => {
        if (!entry.all.delete(listener) || entry.all.size > 0) return;
        this.listeners.delete(name);
        subscriber.unsubscribe(name).catch(() => {});
      },
    };
  }

  private connected(): Redis {
    this.subscriber ??= this.access.connect().on('message', (name: string, message: string) => {
      const signal = Signal.safeParse(JSON.parse(message));
      if (signal.success) for (const listener of this.listeners.get(name)?.all ?? []) listener(signal.data);
    });
    return this.subscriber;
  }
}
