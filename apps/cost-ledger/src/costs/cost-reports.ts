import type { Amount, CostDimension, CostFigures, CostQuery, CostReport, CostRow } from '@ninegate/contracts';
import { LedgerDeniedError } from '@ninegate/platform';
import type { DataSource } from 'typeorm';
import type { z } from 'zod';
import { SUM_FIELDS } from '../books/totals.js';
import { columnOf, type Sql } from '../database/sql.js';
import { firstSlotOf, periodsOver } from './calendar.js';
import { allOf, ownedBy } from './filter.js';

const MOST_ROWS = 50_000;

const AMOUNTS = ['cost', 'estimated', 'pending', 'cacheSavings'] as const;

/** Each row is converted at the rates of its own time. */
const SUMS = [
  ...SUM_FIELDS.map((field) => `SUM(t.${columnOf(field)}) AS ${field}`),
  ...AMOUNTS.flatMap((field) => [
    `ROUND(SUM(t.${columnOf(field)} * 1.000000000 / t.quota_per_usd), 9) AS ${field}Usd`,
    `ROUND(SUM(t.${columnOf(field)} * t.cny_per_usd / t.quota_per_usd), 9) AS ${field}Cny`,
  ]),
].join();

const TOTALS = 'ledger_totals t LEFT JOIN ledger_deliveries d ON d.run_id = t.run_id';

const COLUMNS = {
  tenant: 't.tenant_id',
  user: 't.user_id',
  game: 't.game_id',
  version: 'd.version',
  run: 't.run_id',
  stage: 't.stage',
  model: 't.model',
};

type Row = Record<string, string | number | null>;

interface Grouping {
  dimension: CostDimension;
  expression: string;
  label(value: Row[string]): Row[string];
}

function figuresOf(row: Row): CostFigures {
  const sum = (field: string) => Number(row[field]);
  const amount = (field: string) => ({ quota: sum(field), usd: sum(`${field}Usd`), cny: sum(`${field}Cny`) });
  return {
    cost: amount('cost'),
    estimated: amount('estimated'),
    pending: amount('pending'),
    cacheSavings: amount('cacheSavings'),
    calls: sum('calls'),
    tokens: {
      input: sum('inputTokens'),
      output: sum('outputTokens'),
      cacheRead: sum('cacheReadTokens'),
      cacheWrite: sum('cacheWriteTokens'),
    },
    verifierSeconds: sum('verifierMs') / 1000,
  };
}

function shareOf({ quota, usd, cny }: Amount, parts: number): Amount {
  const share = (money: number) => Number((money / parts).toFixed(9));
  return { quota: Math.round(quota / parts), usd: share(usd), cny: share(cny) };
}

function groupingOf(dimension: CostDimension, span: Row, timeZone: string): Grouping {
  if (dimension !== 'day' && dimension !== 'month') {
    return { dimension, expression: COLUMNS[dimension], label: (value) => value || null };
  }
  const periods = periodsOver(Number(span.firstSlot), Number(span.lastSlot), dimension, timeZone);
  const expression = `INTERVAL(t.slot, ${periods.map((period) => period.firstSlot).join()})`;
  return { dimension, expression, label: (place) => periods[Number(place) - 1]!.label };
}

export class CostReports {
  constructor(
    private readonly database: DataSource,
    private readonly ownTimeZone: string,
  ) {}

  /** One snapshot, so that the rows add up to the total while calls are being booked. */
  report(query: z.output<typeof CostQuery>): Promise<CostReport> {
    return this.database.transaction('REPEATABLE READ', (sql) => this.#report(sql, query));
  }

  async #report(sql: Sql, query: z.output<typeof CostQuery>): Promise<CostReport> {
    const { from, to, timeZone = this.ownTimeZone } = query;
    if (from && to && from > to) throw new LedgerDeniedError(`The period begins on ${from}, after its end on ${to}`);
    const { where, values } = allOf([
      ...ownedBy(query, 't'),
      ['t.slot >= ?', from && firstSlotOf(from, timeZone)],
      ['t.slot < ?', to && firstSlotOf(to, timeZone, 1)],
    ]);
    const [whole]: [Row] = await sql.query(
      `SELECT ${SUMS}, MIN(t.slot) AS firstSlot, MAX(t.slot) AS lastSlot,
         COUNT(DISTINCT IF(t.run_id = '', NULL, t.game_id)) AS games,
         COUNT(DISTINCT IF(d.version IS NULL, NULL, t.game_id)) AS deliveredGames
       FROM ${TOTALS} WHERE ${where}`,
      values,
    );

    const by = withOwners(query.by);
    let rows: CostRow[] = [];
    if (by.length > 0 && whole.firstSlot !== null) {
      const groupings = by.map((dimension) => groupingOf(dimension, whole, timeZone));
      const keys = by.map((dimension) => `by_${dimension}`).join();
      const found: Row[] = await sql.query(
        `SELECT ${groupings.map(({ dimension, expression }) => `${expression} AS by_${dimension}`).join()}, ${SUMS}
         FROM ${TOTALS} WHERE ${where} GROUP BY ${keys} ORDER BY ${keys} LIMIT ${MOST_ROWS + 1}`,
        values,
      );
      if (found.length > MOST_ROWS) {
        throw new LedgerDeniedError(`The report has over ${MOST_ROWS} rows. Ask for a shorter period or fewer groups`);
      }
      rows = found.map((row) => ({
        ...Object.fromEntries(groupings.map((by) => [by.dimension, by.label(row[`by_${by.dimension}`] ?? null)])),
        ...figuresOf(row),
      }));
      if (by.includes('game')) await addTitles(sql, rows);
    }

    const total = figuresOf(whole);
    const deliveredGames = Number(whole.deliveredGames);
    const costPerDeliveredGame = deliveredGames > 0 ? shareOf(total.cost, deliveredGames) : null;
    return { timeZone, by, rows, total, games: Number(whole.games), deliveredGames, costPerDeliveredGame };
  }
}

/** A version's number means something only within its game, and a user's id only within its tenant. */
function withOwners(by: CostDimension[]): CostDimension[] {
  const owners: Partial<Record<CostDimension, CostDimension>> = { version: 'game', user: 'tenant' };
  return [...new Set(by.flatMap((dimension) => [owners[dimension] ?? dimension, dimension]))];
}

async function addTitles(sql: Sql, rows: CostRow[]): Promise<void> {
  const games: { id: string; title: string }[] = await sql.query(
    'SELECT game_id AS id, title FROM ledger_games WHERE game_id IN (?)',
    [[...new Set(rows.map((row) => row.game ?? ''))]],
  );
  const titles = new Map(games.map(({ id, title }) => [id, title]));
  for (const row of rows) row.title = titles.get(row.game ?? '') ?? null;
}
