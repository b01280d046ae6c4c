import { type CallEnding, CostQuery, DifferenceQuery, type Hold, newId, ReserveRequest } from '@ninegate/contracts';
import { openDatabase, Settings } from '@ninegate/platform';
import { NewApiStandIn } from '../../../test/support/new-api-stand-in.js';
import { freshServers } from '../../../test/support/servers.js';
import { ledgerSchema } from '../src/database/schema.js';
import { Ledger } from '../src/ledger.js';
import { readSettings } from '../src/settings.js';

export { freePort } from '../../../test/support/free-port.js';

export const FINANCE_KEY = 'finance-key-for-tests';

/** 319 quota at MiniMax-M3's price. */
export const USAGE = { input: 1252, output: 213, cacheRead: 114, cacheWrite: 0 };

export const newPayer = (tenantId = newId()) => ({ tenantId, userId: 'creator', gameId: newId(), runId: newId() });

/** Its worst case is 900 quota, or $0.0018. */
export const attempt = (payer: ReturnType<typeof newPayer>, changes: Partial<ReserveRequest> = {}) =>
  ReserveRequest.parse({
    ...payer,
    attemptId: newId(),
    stage: 'writer',
    agent: 'writer',
    model: 'MiniMax-M3',
    inputTokens: 2000,
    maxTokens: 1000,
    minTokens: 200,
    ...changes,
  });

/** A real database and, if asked for, a stand-in for new-api, on a clock that the test moves. */
export async function openTestLedger({
  newApi = false,
  env = {},
}: { newApi?: boolean; env?: Record<string, string> } = {}) {
  const servers = await freshServers();
  const clock = { ms: Date.parse('2027-03-10T12:00:00Z') };
  const now = () => clock.ms;
  const standIn = await NewApiStandIn.start(now);
  const base = { ...servers.env, NINEGATE_FINANCE_KEY: FINANCE_KEY, NINEGATE_LEDGER_URL: 'tcp://127.0.0.1:0' };
  const settings = (more = {}) => new Settings({ ...base, ...(newApi && standIn.env), ...env, ...more });
  const database = await openDatabase(settings(), ledgerSchema);
  const replica = (more = {}) => Ledger.open(database, readSettings(settings(more)), new AbortController().signal, now);
  const ledger = await replica();

  return {
    ledger,
    replica,
    database,
    standIn,
    clock,
    async hold(...args: Parameters<typeof attempt>): Promise<Hold> {
      const reservation = await ledger.holds.reserve(attempt(...args));
      if (reservation.kind !== 'held') throw new Error(`Not held: ${JSON.stringify(reservation)}`);
      return reservation;
    },
    report: ({ attemptId }: Hold, ending?: CallEnding, requestId?: string) =>
      ledger.receive({ kind: 'call', attemptId, ending, requestId }),
    costs: (query: CostQuery) => ledger.costs.report(CostQuery.parse(query)),
    differences: async (query: DifferenceQuery = {}) =>
      (await ledger.differences.list(DifferenceQuery.parse(query))).differences,
    async outcome({ attemptId }: Hold): Promise<string> {
      return (await database.query('SELECT outcome FROM ledger_calls WHERE id = ?', [attemptId]))[0].outcome;
    },
    async reconcileAfter(minutes: number) {
      clock.ms += minutes * 60_000;
      await ledger.gateway!.reconcile();
    },
    async dispose() {
      standIn.close();
      await database.destroy();
      await servers.dispose();
    },
  };
}
export type TestLedger = Awaited<ReturnType<typeof openTestLedger>>;

export const completed = (usage = USAGE): CallEnding => ({ kind: 'completed', usage });
