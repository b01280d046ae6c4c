import { CostDimension, CostQuery, type CostFigures, type CostReport, type CostRow } from '@ninegate/contracts';
import truncate from 'cli-truncate';
import { Failure } from '../failure.js';
import { withClient } from '../gateway.js';
import { table } from '../output/table.js';
import { counted, oneLine, shortId, usd } from '../output/text.js';
import { findGame } from '../runs/lookup.js';
import type { Context } from '../settings.js';

interface Flags {
  by: string;
  game?: string;
  from?: string;
  to?: string;
}

const USAGE = {
  by: `--by takes some of these, with commas between: ${CostDimension.options.join(', ')}.`,
  from: '--from takes a day, as 2027-01-31.',
  to: '--to takes a day, as 2027-01-31.',
};

function label(row: CostRow, dimension: CostDimension): string {
  const value = oneLine(String(row[dimension] ?? '-'));
  if (dimension === 'game') return `${shortId(value)}  ${truncate(oneLine(row.title ?? ''), 28)}`;
  return dimension === 'run' ? shortId(value) : value;
}

function figures({ calls, tokens, cost }: CostFigures): string[] {
  const input = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const cached = input > 0 ? `${Math.round((100 * tokens.cacheRead) / input)}%` : '-';
  const counts = [calls, input, tokens.output].map((count) => count.toLocaleString('en'));
  return [...counts, cached, `$${cost.usd.toFixed(4)}`];
}

function describe({ by, rows, total, deliveredGames, costPerDeliveredGame: each }: CostReport): string {
  if (rows.length === 0) return 'Nothing has been spent there.';
  const lines = table(
    [
      [...by.map((dimension) => dimension.toUpperCase()), 'CALLS', 'TOKENS IN', 'OUT', 'CACHED', 'COST'],
      ...rows.map((row) => [...by.map((dimension) => label(row, dimension)), ...figures(row)]),
      [...by.map((_, column) => (column === 0 ? 'Total' : '')), ...figures(total)],
    ],
    (column) => column >= by.length,
  );
  const notes = [
    each && `${counted(deliveredGames, 'game')} delivered, at ${usd(each.usd)} each, failures included.`,
    total.estimated.quota > 0 &&
      `Of the total, ${usd(total.estimated.usd)} is estimated from tokens; no bill confirms it.`,
    total.pending.quota > 0 && `Calls whose charge is not yet known may add up to ${usd(total.pending.usd)}.`,
  ];
  return [lines, notes.filter(Boolean).join('\n')].filter(Boolean).join('\n\n');
}

export async function run(context: Context, { game, from, to, by }: Flags): Promise<void> {
  const { data: query, error } = CostQuery.safeParse({ by: by.split(',').map((name) => name.trim()), from, to });
  if (error) throw new Failure(error.issues.map(({ path }) => USAGE[path[0] as keyof typeof USAGE]).join('\n'));

  // A day is the reader's own, as it is in the console.
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const report = await withClient(context, async (client) => {
    const gameId = game && (await findGame(client, game)).gameId;
    return client.getCosts({ by: query.by, from, to, gameId, timeZone });
  });
  context.terminal.result(report, describe(report));
}
