import { setMaxListeners } from 'node:events';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Log } from '@ninegate/platform';
import { RunStore } from '@ninegate/runs';
import { repeat } from '../repeat.js';
import { GatewaySettings } from '../settings.js';
import { DELIVERY_TIMEOUT_MS, postWebhook } from './post-webhook.js';
import { RunReports } from './run-reports.js';
import { WebhookRepository, type Delivery } from './webhooks.repository.js';

const POLL_MS = 250;
const BATCH = 50;
/** So that one tenant's slow receiver keeps no other tenant waiting. */
const MOST_PER_TENANT = 8;
const MOST_ATTEMPTS = 36;
const LONGEST_PAUSE_MS = 3_600_000;

/** Delivers webhooks from the database, at least once each, for over a day before it gives one up. */
@Injectable()
export class Courier implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly underWay = new Map<Promise<void>, string>();
  private readonly stopping = new AbortController();
  private stopPolling?: () => Promise<void>;

  constructor(
    private readonly store: RunStore,
    private readonly webhooks: WebhookRepository,
    private readonly reports: RunReports,
    private readonly settings: GatewaySettings,
    private readonly log: Log,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  onApplicationBootstrap(): void {
    this.stopPolling = repeat(POLL_MS, () => this.dispatch(), this.log);
  }

  async onModuleDestroy(): Promise<void> {
    await this.stopPolling?.();
    this.stopping.abort();
    await Promise.all(this.underWay.keys());
  }

  private isBusy(tenantId: string): boolean {
    return [...this.underWay.values()].filter((other) => other === tenantId).length >= MOST_PER_TENANT;
  }

  private async dispatch(): Promise<void> {
    const busy = [...new Set(this.underWay.values())].filter((tenantId) => this.isBusy(tenantId));
    for (const delivery of await this.webhooks.due(this.store.sql, busy, BATCH)) {
      if (this.isBusy(delivery.tenantId)) continue;
      if (!(await this.webhooks.claim(this.store.sql, delivery, Date.now() + 3 * DELIVERY_TIMEOUT_MS))) continue;
      const attempt: Promise<void> = this.attempt(delivery)
        .catch((err: unknown) => this.log.warn({ err, runId: delivery.runId }, 'A webhook will be tried again'))
        .finally(() => this.underWay.delete(attempt));
      this.underWay.set(attempt, delivery.tenantId);
    }
  }

  private async attempt({ runId, tenantId, attempts: earlier }: Delivery): Promise<void> {
    const { sql } = this.store;
    const webhook = await this.webhooks.find(sql, tenantId);
    if (!webhook) return this.webhooks.record(sql, runId, { state: 'abandoned', error: 'The webhook was removed' });
    const body = JSON.stringify(await this.reports.of(runId));
    const error = await postWebhook(webhook, runId, body, this.stopping.signal).catch(
      (cause: NodeJS.ErrnoException) => cause.message || (cause.code ?? 'The connection failed'),
    );
    if (!error) return this.webhooks.record(sql, runId, { state: 'delivered' });
    if (earlier + 1 >= MOST_ATTEMPTS) return this.webhooks.record(sql, runId, { state: 'abandoned', error });
    const pauseMs = Math.min(this.settings.values.NINEGATE_WEBHOOK_RETRY_S * 1000 * 2 ** earlier, LONGEST_PAUSE_MS);
    return this.webhooks.record(sql, runId, { state: 'pending', error, dueAt: Math.round(Date.now() + pauseMs) });
  }
}
