import { randomBytes } from 'node:crypto';
import { insert, type Sql } from '../database/sql.js';
import type { NewApi } from '../new-api/new-api.js';
import { type GameTokens, selectTokens } from './game-tokens.js';

/** As many keys as one reveal gives. */
const SPARES = 100;

/** Keeps spare tokens in stock. Each step is recorded first, so a crash leaves no stray token in new-api. */
export class TokenSupply {
  constructor(
    private readonly sql: Sql,
    private readonly newApi: NewApi,
    private readonly tokens: GameTokens,
    private readonly mostTokens: number,
  ) {}

  async restock(): Promise<void> {
    const live = await selectTokens(this.sql, "WHERE state IN ('ordered', 'spare', 'active', 'retired')");
    const names = live.filter(({ state }) => state === 'ordered').map(({ name }) => name);
    const spares = live.filter(({ state }) => state === 'spare').length;

    // Reveals are scarce, so the stock is filled in large steps.
    if (names.length === 0 && spares <= SPARES / 2) {
      const count = Math.max(0, Math.min(SPARES - spares, this.mostTokens - live.length));
      names.push(...Array.from({ length: count }, () => `ninegate-${randomBytes(12).toString('hex')}`));
      await insert(
        this.sql,
        'ledger_tokens',
        names.map((name) => ({ name, state: 'ordered' })),
      );
    }
    if (names.length === 0) return;

    // Names need not be unique there, so creating one twice would make two.
    const before = await this.newApi.tokensByName();
    try {
      for (const name of names) if (!before.has(name)) await this.newApi.createToken(name);
    } finally {
      // Also when the user's slots ran out part of the way.
      await this.#reveal(names);
    }
  }

  async #reveal(names: string[]): Promise<void> {
    const listed = await this.newApi.tokensByName();
    const created = names.flatMap((name) => listed.get(name) ?? []);
    if (created.length === 0) return;
    const keys = await this.newApi.revealKeys(created.map(({ id }) => id));
    await Promise.all(created.map(async ({ id, name }) => keys[id] && this.tokens.stock(name, keys[id])));
  }
}
