import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Health, Log, Queues } from '@ninegate/platform';
import {
  clearFinishedThreads,
  firstGameCreatedAt,
  holdingsOfAllGames,
  RunStore,
  selectAll,
  textsNamingBlobs,
} from '@ninegate/runs';
import { VERIFY_FOLDERS } from '@ninegate/verification';
import { BlobStore, BlobSweep } from '@ninegate/workspace';
import { Counter } from 'prom-client';
import { z } from 'zod';
import { repeat } from '../repeat.js';
import { GatewaySettings } from '../settings.js';

const DAY_MS = 86_400_000;
const SET_ASIDE_MS = 7 * DAY_MS;
const LOOK_EVERY_MS = 600_000;

/** Once a day, one replica clears what no version, unfinished run or recent step needs. */
@Injectable()
export class Retention implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly sweeps: Counter;
  private stop?: () => Promise<void>;

  constructor(
    private readonly store: RunStore,
    private readonly blobs: BlobStore,
    private readonly queues: Queues,
    private readonly settings: GatewaySettings,
    private readonly log: Log,
    { metrics }: Health,
  ) {
    this.sweeps = new Counter({
      name: 'ninegate_retention_sweeps_total',
      help: 'Daily clearings of old data, by how they ended',
      labelNames: ['ending'],
      registers: [metrics],
    });
    for (const ending of ['completed', 'failed']) this.sweeps.inc({ ending }, 0);
  }

  onApplicationBootstrap(): void {
    this.stop = repeat(LOOK_EVERY_MS, () => this.sweepIfDue(), this.log);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.stop?.();
  }

  async sweepIfDue(): Promise<void> {
    const { redis, prefix } = this.queues;
    if (redis.status !== 'ready' || !(await redis.set(`${prefix}:retention`, 'taken', 'PX', DAY_MS, 'NX'))) return;
    try {
      this.log.info(await this.sweep(Date.now()), 'Cleared old data');
      this.sweeps.inc({ ending: 'completed' });
    } catch (error) {
      this.sweeps.inc({ ending: 'failed' });
      throw error;
    }
  }

  async sweep(now: number) {
    const { sql } = this.store;
    const cutoffMs = now - this.settings.values.NINEGATE_RETENTION_DAYS * DAY_MS;
    const blobs = new BlobSweep(this.blobs.objects, this.stopping.signal);
    const cleared = { checkpoints: 0, verifyFiles: 0 };
    for (const folder of Object.values(VERIFY_FOLDERS)) {
      cleared.verifyFiles += await blobs.clearFolder(folder, now - DAY_MS);
    }

    // What is older than this database is not its own: a store may be paired with an empty database by mistake.
    const writtenAfterMs = await firstGameCreatedAt(sql);
    if (writtenAfterMs === undefined) return cleared;

    const uploads = await selectAll(sql, z.object({ hash: z.string() }), 'SELECT hash FROM attachments');
    await blobs.mark(uploads.map(({ hash }) => hash));
    for await (const holdings of holdingsOfAllGames(sql, cutoffMs)) {
      await blobs.mark(textsNamingBlobs(sql, holdings));
      cleared.checkpoints += await clearFinishedThreads(sql, holdings, cutoffMs);
    }
    const limits = { writtenAfterMs, writtenBeforeMs: cutoffMs, setAsideBeforeMs: now - SET_ASIDE_MS };
    return { ...cleared, ...(await blobs.sweep(limits)) };
  }
}
