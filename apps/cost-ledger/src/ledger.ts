import type { LedgerReport } from '@ninegate/contracts';
import type { DataSource } from 'typeorm';
import { Books } from './books/books.js';
import { Budgets } from './budgets/budgets.js';
import { Holds } from './budgets/holds.js';
import { CostReports } from './costs/cost-reports.js';
import { readGameBooks } from './costs/game-books.js';
import { GameFacts } from './costs/game-facts.js';
import { GameTokens } from './game-tokens/game-tokens.js';
import { NewApi } from './new-api/new-api.js';
import { GatewayPrices } from './prices/gateway-prices.js';
import { directPrices, type PriceList, withFreeRecording } from './prices/price-list.js';
import { Tariffs } from './prices/tariffs.js';
import { Differences } from './reconciliation/differences.js';
import { GatewaySync } from './reconciliation/gateway-sync.js';
import type { CostLedgerSettings } from './settings.js';

/** The ledger's parts, put together, apart from how requests reach them. */
export class Ledger {
  readonly books: Books;
  readonly budgets: Budgets;
  readonly prices: PriceList;
  readonly holds: Holds;
  readonly costs: CostReports;
  readonly differences: Differences;
  /** Absent with a direct provider key. */
  readonly gateway?: GatewaySync;
  readonly #tariffs: Tariffs;
  readonly #facts: GameFacts;

  private constructor(
    readonly database: DataSource,
    readonly settings: CostLedgerSettings,
    stopping: AbortSignal,
    now: () => number,
  ) {
    const tariffs = (this.#tariffs = new Tariffs(database));
    const books = (this.books = new Books(database, tariffs, now));
    const budgets = (this.budgets = new Budgets(database, books, settings, now));
    this.costs = new CostReports(database, settings.NINEGATE_TIME_ZONE);
    this.differences = new Differences(database, books, tariffs);
    this.#facts = new GameFacts(database, now);

    if (!settings.newApi) {
      this.prices = withFreeRecording(directPrices(settings), settings);
      this.holds = new Holds(books, budgets, this.prices, tariffs);
      return;
    }
    const newApi = new NewApi(settings.newApi, stopping);
    const prices = new GatewayPrices(newApi, settings.newApi, now);
    const tokens = new GameTokens(
      database,
      settings.NINEGATE_SECRET,
      settings.newApi.NINEGATE_NEWAPI_GRACE_S * 1000,
      now,
    );
    const ownTokens = settings.newApi.NINEGATE_NEWAPI_GAME_TOKENS > 0 ? tokens : undefined;
    this.prices = withFreeRecording(prices, settings);
    this.holds = new Holds(books, budgets, this.prices, tariffs, ownTokens);
    const parts = { database, newApi, prices, tokens, books, budgets, tariffs, now };
    this.gateway = new GatewaySync({ ...parts, settings: settings.newApi });
  }

  static async open(database: DataSource, settings: CostLedgerSettings, stopping: AbortSignal, now = Date.now) {
    const ledger = new Ledger(database, settings, stopping, now);
    await ledger.gateway?.log.begin(now());
    return ledger;
  }

  /** False for a report on an attempt that was never reserved. */
  async receive(report: LedgerReport): Promise<boolean> {
    if (report.kind === 'call') return this.books.record(report);
    await (report.kind === 'game' ? this.#facts.describe(report) : this.#facts.addPlay(report));
    return true;
  }

  gameBooks(gameId: string) {
    return readGameBooks(this.database, this.#tariffs, gameId);
  }
}
