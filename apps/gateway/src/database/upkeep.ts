import { Injectable, type OnModuleDestroy, type OnApplicationBootstrap } from '@nestjs/common';
import { Log } from '@ninegate/platform';
import { execute, RunStore } from '@ninegate/runs';
import { repeat } from '../repeat.js';

const DAY_MS = 86_400_000;
const BATCH = 1000;

const KEPT_MS = { idempotent_calls: DAY_MS, attachments: DAY_MS, webhook_deliveries: 30 * DAY_MS };

/** Clears the gateway's own rows that have served their purpose. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnModuleDestroy {
  private stop?: () => Promise<void>;

  constructor(
    private readonly store: RunStore,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.stop = repeat(600_000, () => this.clear(Date.now()), this.log);
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  async clear(now: number): Promise<void> {
    for (const [table, keptMs] of Object.entries(KEPT_MS)) {
      const query = `DELETE FROM ${table} WHERE createdAt < ? LIMIT ${BATCH}`;
      while ((await execute(this.store.sql, query, [now - keptMs])).affectedRows === BATCH);
    }
  }
}
