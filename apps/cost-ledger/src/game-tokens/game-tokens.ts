import type { Payer } from '@ninegate/contracts';
import { Seal } from '@ninegate/platform';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { selectList, type Sql } from '../database/sql.js';

/**
 * A token is `ordered` from new-api, `spare` once its key is known, `active` for one game, `retired` when that game is
 * idle, `counted` once its `used_quota` is read, and `closed` when the books agree with that.
 */
type TokenState = 'ordered' | 'spare' | 'active' | 'retired' | 'counted' | 'closed';

export interface TokenRow extends Omit<Payer, 'runId'> {
  name: string;
  state: TokenState;
  sealedKey: string | null;
  usedMs: number;
  usedQuota: number | null;
}

const FIELDS = ['name', 'state', 'sealedKey', 'gameId', 'tenantId', 'userId', 'usedMs', 'usedQuota'];

export const selectTokens = (sql: Sql, rest: string, parameters: unknown[] = []): Promise<TokenRow[]> =>
  sql.query(`SELECT ${selectList(FIELDS, 't')} FROM ledger_tokens t ${rest}`, parameters);

interface GameToken {
  name: string;
  key: string;
}

/** Hands each game a new-api token of its own from the spares, so that a reservation never waits for new-api. */
export class GameTokens {
  readonly #seal: Seal;
  readonly #recent: LRUCache<string, Promise<GameToken | undefined>>;

  /** A token is closed no sooner than `graceMs` after its last use, so it can be remembered for less than that. */
  constructor(
    private readonly sql: Sql,
    secret: string,
    graceMs: number,
    private readonly now: () => number,
  ) {
    this.#seal = new Seal(secret, 'game tokens');
    this.#recent = new LRUCache({
      max: 10_000,
      ttl: Math.ceil(Math.min(graceMs / 2, 30_000)),
      perf: { now },
      ttlResolution: 0,
    });
  }

  /** Undefined when no spare is left: the call then goes with the shared key. */
  forGame(payer: Payer): Promise<GameToken | undefined> {
    let token = this.#recent.get(payer.gameId);
    if (!token) {
      token = this.#claim(payer);
      this.#recent.set(payer.gameId, token);
      token.catch(() => this.#recent.delete(payer.gameId));
    }
    return token;
  }

  async keyOf(name: string): Promise<string | undefined> {
    const [token] = await selectTokens(this.sql, 'WHERE name = ?', [name]);
    return (await this.#open(token))?.key;
  }

  async stock(name: string, key: string): Promise<void> {
    await this.sql.query(
      "UPDATE ledger_tokens SET state = 'spare', sealed_key = ? WHERE name = ? AND state = 'ordered'",
      [this.#seal.close(key.startsWith('sk-') ? key : `sk-${key}`, name), name],
    );
  }

  /** Two replicas may each give the same game a token. Both are the game's, and the unused one is soon closed. */
  async #claim({ gameId, tenantId, userId }: Payer): Promise<GameToken | undefined> {
    const active = () =>
      selectTokens(this.sql, "WHERE game_id = ? AND state = 'active' ORDER BY name LIMIT 1", [gameId]);
    const [own] = await active();
    if (own) {
      await this.sql.query('UPDATE ledger_tokens SET used_ms = ? WHERE name = ?', [this.now(), own.name]);
      return this.#open(own);
    }
    for (const { name } of await selectTokens(this.sql, "WHERE state = 'spare' ORDER BY RAND()")) {
      const { affectedRows }: { affectedRows: number } = await this.sql.query(
        `UPDATE ledger_tokens SET state = 'active', game_id = ?, tenant_id = ?, user_id = ?, used_ms = ?
         WHERE name = ? AND state = 'spare'`,
        [gameId, tenantId, userId, this.now(), name],
      );
      if (affectedRows > 0) return this.#open((await active())[0]);
    }
    return undefined;
  }

  async #open(token?: TokenRow): Promise<GameToken | undefined> {
    if (!token?.sealedKey) return undefined;
    try {
      return { name: token.name, key: z.string().parse(this.#seal.open(token.sealedKey, token.name)) };
    } catch {
      // The secret has changed since. The token can still be closed, and its game gets another.
      await this.sql.query("UPDATE ledger_tokens SET state = 'retired' WHERE name = ? AND state = 'active'", [
        token.name,
      ]);
      return undefined;
    }
  }
}
