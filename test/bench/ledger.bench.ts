import {
  completed,
  newPayer,
  openTestLedger,
  type TestLedger,
  USAGE,
} from '../../apps/cost-ledger/test/test-ledger.js';

const CALLS_PER_GAME = 100;
const GAMES_AT_ONCE = 500;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedMs = performance.now();
  await work();
  return performance.now() - startedMs;
}

/** Reserves, charges and settles through the ledger itself, as many games at once. */
async function makeCalls(t: TestLedger, games: number, callsPerGame: number) {
  const payers = Array.from({ length: games }, () => newPayer('tenant'));
  for (let round = 0; round < callsPerGame; round++) {
    t.clock.ms += 20_000;
    await Promise.all(
      payers.map(async (payer) =>
        t.report(await t.hold(payer), completed(), t.standIn.charge({ usage: USAGE }).requestId),
      ),
    );
  }
  return payers;
}

const TABLES = ['ledger_calls', 'ledger_entries', 'ledger_totals', 'ledger_gateway_rows'];

/** A copy is other games on an earlier day. Its ids share a prefix, which makes it quick to insert. */
function copied(column: string, prefix: string, daysAgo: number): string {
  if (/^((game|run|call|request|row)_)?id$/.test(column)) return `CONCAT('${prefix}', SUBSTRING(${column}, 5))`;
  if (/^(reserved|end|at|created)_ms$/.test(column)) return `${column} - ${daysAgo * 86_400_000}`;
  return column === 'slot' ? `slot - ${daysAgo * 96}` : column;
}

/** Books with `entries` entries: 5,000 real, reconciled calls, scattered among copies of them made in SQL. */
async function booksOf(entries: number) {
  const t = await openTestLedger({ newApi: true });
  t.standIn.limits.general.requests = Infinity;
  const payers = await makeCalls(t, 5000 / CALLS_PER_GAME, CALLS_PER_GAME);
  await t.reconcileAfter(30);

  const count = async () => Number((await t.database.query('SELECT COUNT(*) AS n FROM ledger_entries'))[0].n);
  const copies = entries / (await count()) - 1;
  for (const table of TABLES) {
    const columns: { Field: string; Extra: string }[] = await t.database.query(`SHOW COLUMNS FROM ${table}`);
    const names = columns.filter(({ Extra }) => Extra !== 'auto_increment').map(({ Field }) => Field);
    await t.database.query(`CREATE TABLE real_${table} LIKE ${table}`);
    await t.database.query(`INSERT INTO real_${table} SELECT * FROM ${table}`);
    for (let copy = 0; copy < copies; copy++) {
      // The letter keeps a copy's ids apart from real ones, which are all hex.
      const prefix = `${Math.floor((copy / copies) * 0x1000)
        .toString(16)
        .padStart(3, '0')}x`;
      const values = names.map((name) => copied(name, prefix, copies - copy));
      await t.database.query(`INSERT INTO ${table} (${names.join()}) SELECT ${values.join()} FROM real_${table}`);
    }
    await t.database.query(`ANALYZE TABLE ${table}`);
  }
  if ((await count()) !== entries) throw new Error(`The books have ${await count()} entries, not ${entries}`);
  return { t, payers };
}

async function passMs(t: TestLedger, rows: number): Promise<number> {
  await makeCalls(t, GAMES_AT_ONCE, rows / GAMES_AT_ONCE);
  const ms = await timed(() => t.reconcileAfter(5));
  const [{ open }] = await t.database.query("SELECT COUNT(*) AS open FROM ledger_calls WHERE outcome = 'awaiting'");
  if (Number(open) > 0) throw new Error(`The pass left ${open} calls unreconciled`);
  return ms;
}

export async function run() {
  const [small, large] = await Promise.all([booksOf(100_000), booksOf(1_000_000)]);
  try {
    // The two are measured in turns, so that both meet the same machine.
    const queryMs: [number[], number[]] = [[], []];
    for (let turn = 0; turn < 400; turn++) {
      for (const [side, { t, payers }] of [small, large].entries()) {
        const { gameId } = payers[turn % payers.length]!;
        queryMs[side]!.push(await timed(() => t.costs({ gameId, by: ['run', 'stage', 'day'] })));
      }
    }
    const passes = { small: [] as number[], large: [] as number[], fourfold: [] as number[] };
    for (let turn = 0; turn < 3; turn++) {
      passes.small.push(await passMs(small.t, 1000));
      passes.large.push(await passMs(large.t, 1000));
      passes.fourfold.push(await passMs(large.t, 4000));
    }
    const bookingMs = await timed(() => makeCalls(large.t, GAMES_AT_ONCE, 6));

    const atMost = (name: string, value: number, limit: number) => ({
      name,
      value,
      target: `at most ${limit}`,
      met: value <= limit,
    });
    const reported = (name: string, value: number) => ({ name, value, target: 'none', met: true });
    return [
      atMost("A game's cost query, at 1,000,000 entries against 100,000", median(queryMs[1]) / median(queryMs[0]), 2),
      atMost(
        'A pass over 1,000 new rows, at 1,000,000 entries against 100,000',
        median(passes.large) / median(passes.small),
        2,
      ),
      atMost(
        'Time for each row, in a pass over 4,000 new rows against 1,000',
        median(passes.fourfold) / 4 / median(passes.large),
        1.5,
      ),
      reported("A game's cost query at 1,000,000 entries, ms", median(queryMs[1])),
      reported('Rows reconciled a second at 1,000,000 entries', 4000 / (median(passes.fourfold) / 1000)),
      reported(
        'Calls of one tenant reserved and settled a second at 1,000,000 entries',
        (6 * GAMES_AT_ONCE) / (bookingMs / 1000),
      ),
    ];
  } finally {
    await Promise.all([small.t.dispose(), large.t.dispose()]);
  }
}
