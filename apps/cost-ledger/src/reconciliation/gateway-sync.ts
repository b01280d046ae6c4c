import type { DataSource } from 'typeorm';
import type { Books } from '../books/books.js';
import type { Budgets } from '../budgets/budgets.js';
import { unlessBusy } from '../database/sql.js';
import type { GameTokens } from '../game-tokens/game-tokens.js';
import { TokenClosing } from '../game-tokens/token-closing.js';
import { TokenSupply } from '../game-tokens/token-supply.js';
import type { NewApi } from '../new-api/new-api.js';
import type { GatewayPrices } from '../prices/gateway-prices.js';
import type { Tariffs } from '../prices/tariffs.js';
import type { NewApiSettings } from '../settings.js';
import { GatewayLog } from './gateway-log.js';
import { Reconciler } from './reconciler.js';
import { UnseenCharges } from './unseen-charges.js';

interface Parts {
  database: DataSource;
  settings: NewApiSettings;
  newApi: NewApi;
  prices: GatewayPrices;
  tokens: GameTokens;
  books: Books;
  budgets: Budgets;
  tariffs: Tariffs;
  now: () => number;
}

/** The scheduled work with new-api. Every replica reads the prices; one at a time does the rest. */
export class GatewaySync {
  readonly log: GatewayLog;
  readonly #reconciler: Reconciler;
  readonly #closing: TokenClosing;
  readonly #supply: TokenSupply;

  constructor(private readonly parts: Parts) {
    const { database, settings, newApi, prices, tokens, books, budgets, tariffs } = parts;
    const unseen = new UnseenCharges(database, books, budgets, prices, tariffs, settings);
    this.log = new GatewayLog(database, newApi, settings);
    this.#reconciler = new Reconciler(database, books, this.log, unseen, settings);
    this.#closing = new TokenClosing(database, newApi, tariffs, unseen, settings);
    this.#supply = new TokenSupply(database, newApi, tokens, settings.NINEGATE_NEWAPI_GAME_TOKENS);
  }

  async refreshPrices(): Promise<void> {
    await this.parts.prices.refresh();
  }

  async reconcile(): Promise<void> {
    await unlessBusy(this.parts.database, 'reconciliation', async () => {
      await this.#closing.close(await this.#reconciler.pass(this.parts.now()));
    });
  }

  async restock(): Promise<void> {
    await unlessBusy(this.parts.database, 'game tokens', () => this.#supply.restock());
  }
}
