import { Gauge, type Registry } from 'prom-client';
import { SLOT_MS } from './books/totals.js';
import type { Ledger } from './ledger.js';
import { IS_OPEN_DIFFERENCE } from './reconciliation/differences.js';

const DAY_MS = 86_400_000;

/** These are read from the books, so every replica gives the same figures: take their maximum, not their sum. */
export function registerMetrics({ database, gateway }: Ledger, registry: Registry): void {
  function gauge(name: string, help: string, label: string, read: () => Promise<{ label: string; value: unknown }[]>) {
    const metric = new Gauge({
      name: `ninegate_ledger_${name}`,
      help,
      labelNames: [label],
      registers: [],
      async collect() {
        const rows = await read();
        this.reset();
        for (const row of rows) this.set({ [label]: row.label }, Number(row.value));
      },
    });
    registry.registerMetric(metric);
  }
  const countCalls = (where: string) => () =>
    database.query(`SELECT outcome AS label, COUNT(*) AS value FROM ledger_calls WHERE ${where} GROUP BY outcome`);

  gauge(
    'open_calls',
    'Calls in flight (held) or not yet reconciled (awaiting)',
    'outcome',
    countCalls("outcome IN ('held', 'awaiting')"),
  );
  gauge('open_differences', 'Differences that finance has not ruled on', 'kind', countCalls(IS_OPEN_DIFFERENCE));
  gauge('day_cost_usd', 'Cost of the calls of the last 24 hours', 'model', () =>
    database.query(
      `SELECT model AS label, SUM(cost * 1.000000000 / quota_per_usd) AS value FROM ledger_totals
       WHERE slot >= ? AND model <> '' GROUP BY model`,
      [Math.floor((Date.now() - DAY_MS) / SLOT_MS)],
    ),
  );
  if (!gateway) return;
  gauge('game_tokens', "Game tokens that take up one of new-api's slots", 'state', () =>
    database.query(
      "SELECT state AS label, COUNT(*) AS value FROM ledger_tokens WHERE state IN ('ordered', 'spare', 'active', 'retired') GROUP BY state",
    ),
  );
  gauge('log_lag_seconds', "How far behind the reading of new-api's log is", 'log', async () => [
    { label: 'consume', value: (Date.now() - (await gateway.log.readToMs())) / 1000 },
  ]);
}
