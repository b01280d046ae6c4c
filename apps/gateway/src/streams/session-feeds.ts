import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { LiveDelta } from '@ninegate/contracts';
import { Log } from '@ninegate/platform';
import { logEndsOf, RunStore, type Signal } from '@ninegate/runs';
import { repeat } from '../repeat.js';

/** Redis may lose a wake-up, or be away. This is how late an event can then be. */
const POLL_MS = 1000;

export interface FeedListener {
  onGrowth(): void;
  onDelta(delta: LiveDelta): void;
}

export interface Feed {
  /** The last event number of each of the session's runs, oldest run first. It only ever grows. */
  readonly ends: ReadonlyMap<string, number>;
  leave(): void;
}

interface Shared {
  ends: Map<string, number>;
  listeners: Set<FeedListener>;
  stop(): void;
}

/** Knows how far each watched session's log reaches, with one subscription however many read it. */
@Injectable()
export class SessionFeeds implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly watched = new Map<string, Shared>();
  private stopPolling?: () => Promise<void>;

  constructor(
    private readonly store: RunStore,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.stopPolling = repeat(POLL_MS, () => this.refresh([...this.watched.keys()]), this.log);
  }

  async onModuleDestroy(): Promise<void> {
    await this.stopPolling?.();
  }

  join(sessionId: string, listener: FeedListener): Feed {
    const shared = this.watched.get(sessionId) ?? this.watch(sessionId);
    shared.listeners.add(listener);
    return {
      ends: shared.ends,
      leave: () => {
        if (!shared.listeners.delete(listener) || shared.listeners.size > 0) return;
        shared.stop();
        this.watched.delete(sessionId);
      },
    };
  }

  async refresh(sessionIds: string[]): Promise<void> {
    if (sessionIds.length === 0) return;
    for (const { sessionId, runId, lastEvent } of await logEndsOf(this.store.sql, sessionIds)) {
      this.grow(sessionId, runId, lastEvent);
    }
  }

  private watch(sessionId: string): Shared {
    const subscription = this.store.signals.listen(`session:${sessionId}`, (signal) => this.hear(sessionId, signal));
    const shared = { ends: new Map(), listeners: new Set<FeedListener>(), stop: () => subscription.stop() };
    this.watched.set(sessionId, shared);
    // Whatever was committed while the subscription was on its way.
    void subscription.subscribed.then(() => this.lookAgain(sessionId));
    return shared;
  }

  private hear(sessionId: string, signal: Signal): void {
    const shared = this.watched.get(sessionId);
    if (signal.kind === 'delta') for (const listener of shared?.listeners ?? []) listener.onDelta(signal.delta);
    if (signal.kind !== 'events') return;
    // Only the database may add a run: it gives the runs in order, and with the true ends of those before.
    if (shared?.ends.has(signal.runId)) this.grow(sessionId, signal.runId, signal.lastEvent);
    else this.lookAgain(sessionId);
  }

  private lookAgain(sessionId: string): void {
    // The poll makes up for a failure, and logs its own.
    this.refresh([sessionId]).catch(() => {});
  }

  private grow(sessionId: string, runId: string, lastEvent: number): void {
    const shared = this.watched.get(sessionId);
    if (!shared || lastEvent <= (shared.ends.get(runId) ?? 0)) return;
    shared.ends.set(runId, lastEvent);
    for (const listener of shared.listeners) listener.onGrowth();
  }
}
