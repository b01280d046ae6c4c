import { Tariff } from '@ninegate/contracts';
import { derivedId, insert, type Sql } from '../database/sql.js';

/** Every tariff that a call was ever reserved under. They never change, so each is read or written once. */
export class Tariffs {
  readonly #known = new Map<string, Tariff>();

  constructor(private readonly sql: Sql) {}

  async save(tariff: Tariff): Promise<string> {
    const id = derivedId(tariff);
    if (!this.#known.has(id)) {
      await insert(this.sql, 'ledger_tariffs', [{ id, tariff: JSON.stringify(tariff) }], { replace: ['id'] });
      this.#known.set(id, tariff);
    }
    return id;
  }

  async load(ids: string[], sql = this.sql): Promise<void> {
    const unknown = ids.filter((id) => !this.#known.has(id));
    if (unknown.length === 0) return;
    const rows: { id: string; tariff: string }[] = await sql.query(
      'SELECT id, tariff FROM ledger_tariffs WHERE id IN (?)',
      [[...new Set(unknown)]],
    );
    for (const { id, tariff } of rows) this.#known.set(id, Tariff.parse(JSON.parse(tariff)));
  }

  get(id: string): Tariff {
    const tariff = this.#known.get(id);
    if (!tariff) throw new Error(`Tariff ${id} was not loaded`);
    return tariff;
  }
}
