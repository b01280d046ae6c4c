import { setTimeout as sleep } from 'node:timers/promises';
import { LEDGER_QUEUE, LedgerReport } from '@ninegate/contracts';
import type { Log, Queues } from '@ninegate/platform';
import type { Ledger } from './ledger.js';

const EXPIRY_INTERVAL_MS = 2000;
/** Reports in hand together share a transaction. */
const REPORTS_AT_ONCE = 100;

/** The ledger's background work. Its schedule is each replica's own timer, so an emptied Redis cannot stop it. */
export class Upkeep {
  #loops: Promise<void>[] = [];

  constructor(
    private readonly ledger: Ledger,
    private readonly queues: Queues,
    private readonly log: Log,
    private readonly stopping: AbortController,
  ) {}

  onApplicationBootstrap(): void {
    const receive = async (report: LedgerReport) => {
      if (!(await this.ledger.receive(report))) this.log.error({ report }, 'A report names no reserved attempt');
    };
    // However often a ledger dies with a report in hand, the report is not given up.
    this.queues.work(LEDGER_QUEUE, LedgerReport, receive, { concurrency: REPORTS_AT_ONCE, maxStalledCount: 1000 });

    const { books, gateway, settings } = this.ledger;
    this.#repeat('Expiring holds', EXPIRY_INTERVAL_MS, () => books.expireHolds());
    if (!gateway || !settings.newApi) return;
    const intervalMs = settings.newApi.NINEGATE_NEWAPI_INTERVAL_S * 1000;
    this.#repeat('Reading prices', intervalMs, () => gateway.refreshPrices());
    this.#repeat('Reconciliation', intervalMs, () => gateway.reconcile());
    if (settings.newApi.NINEGATE_NEWAPI_GAME_TOKENS > 0)
      this.#repeat('Stocking tokens', intervalMs, () => gateway.restock());
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.#loops);
  }

  #repeat(name: string, intervalMs: number, work: () => Promise<void>): void {
    const { signal } = this.stopping;
    const loop = async () => {
      while (!signal.aborted) {
        await work().catch((err: unknown) => signal.aborted || this.log.warn({ err }, `${name} failed`));
        await sleep(intervalMs, undefined, { signal }).catch(() => {});
      }
    };
    this.#loops.push(loop());
  }
}
