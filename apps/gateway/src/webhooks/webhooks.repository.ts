import { Injectable } from '@nestjs/common';
import { Id, WebhookDelivery } from '@ninegate/contracts';
import { Seal } from '@ninegate/platform';
import { execute, flag, nullable, selectAll, selectOne, type Run, type Sql } from '@ninegate/runs';
import { z } from 'zod';
import { GatewaySettings } from '../settings.js';
import type { Webhook } from './post-webhook.js';

const Delivery = z.object({
  runId: Id,
  tenantId: z.string(),
  state: WebhookDelivery.shape.state,
  attempts: z.int(),
  lastError: nullable(z.string()),
  createdAt: z.number(),
});
export type Delivery = z.output<typeof Delivery>;

@Injectable()
export class WebhookRepository {
  private readonly seal: Seal;

  constructor({ values }: GatewaySettings) {
    this.seal = new Seal(values.NINEGATE_SECRET, 'webhook secrets');
  }

  async find(sql: Sql, tenantId: string): Promise<Webhook | undefined> {
    const Row = z.object({ url: z.string(), sealedSecret: z.string(), mayBePrivate: flag });
    const row = await selectOne(sql, Row, 'SELECT * FROM webhooks WHERE tenantId = ?', [tenantId]);
    return row && { ...row, secret: z.string().parse(this.seal.open(row.sealedSecret, tenantId)) };
  }

  async set(tx: Sql, tenantId: string, { url, secret, mayBePrivate }: Webhook): Promise<void> {
    await tx.query('REPLACE INTO webhooks (tenantId, url, sealedSecret, mayBePrivate) VALUES (?)', [
      [tenantId, url, this.seal.close(secret, tenantId), mayBePrivate],
    ]);
  }

  async remove(tx: Sql, tenantId: string): Promise<void> {
    await tx.query('DELETE FROM webhooks WHERE tenantId = ?', [tenantId]);
  }

  async deliveriesOf(sql: Sql, tenantId: string, limit: number): Promise<WebhookDelivery[]> {
    const query = 'SELECT * FROM webhook_deliveries WHERE tenantId = ? ORDER BY createdAt DESC LIMIT ?';
    const deliveries = await selectAll(sql, Delivery.omit({ tenantId: true }), query, [tenantId, limit]);
    return deliveries.map((delivery) => ({ ...delivery, createdAt: new Date(delivery.createdAt).toISOString() }));
  }

  /** A run ends once, so its id is the delivery's. Nothing is added for a tenant with no webhook. */
  async enqueue(sql: Sql, run: Run): Promise<void> {
    await sql.query(
      `INSERT IGNORE INTO webhook_deliveries (runId, tenantId, state, dueAt, createdAt)
       SELECT ?, tenantId, 'pending', ?, ? FROM webhooks WHERE tenantId = ?`,
      [run.id, Date.now(), Date.now(), run.tenantId],
    );
  }

  due(sql: Sql, exceptTenants: string[], limit: number): Promise<Delivery[]> {
    const query = 'SELECT * FROM webhook_deliveries WHERE dueAt <= ? AND tenantId NOT IN (?) ORDER BY dueAt LIMIT ?';
    return selectAll(sql, Delivery, query, [Date.now(), ['', ...exceptTenants], limit]);
  }

  /** One replica wins each attempt. If it dies, the delivery falls due again at `until`. */
  async claim(sql: Sql, { runId, attempts }: Delivery, until: number): Promise<boolean> {
    const query = `UPDATE webhook_deliveries SET attempts = attempts + 1, dueAt = ?
                    WHERE runId = ? AND attempts = ? AND dueAt <= ?`;
    return (await execute(sql, query, [until, runId, attempts, Date.now()])).affectedRows > 0;
  }

  async record(sql: Sql, runId: string, outcome: Pick<Delivery, 'state'> & { dueAt?: number; error?: string }) {
    await sql.query('UPDATE webhook_deliveries SET state = ?, dueAt = ?, lastError = ? WHERE runId = ?', [
      outcome.state,
      outcome.dueAt,
      outcome.error?.slice(0, 1000),
      runId,
    ]);
  }
}
