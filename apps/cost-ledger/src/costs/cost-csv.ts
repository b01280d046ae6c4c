import type { CostReport, CostRow } from '@ninegate/contracts';
import { stringify } from 'csv-stringify/sync';

const AMOUNTS = { cost: 'cost', estimated: 'estimated', pending: 'pending', cacheSavings: 'cache_savings' } as const;

/** A spreadsheet takes these for the start of a formula, also after spaces and in their full-width forms. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/u;

/** It would round a user's long id to 15 digits, and drop zeros at the front. */
const SPOILT_AS_NUMBER = /^(\d{16,}|0\d+)$/;

const asText = (text: string) => (FORMULA.test(text) || SPOILT_AS_NUMBER.test(text) ? `'${text}` : text);

function figures(row: CostRow): Record<string, number> {
  const amounts = Object.entries(AMOUNTS).flatMap(([field, name]) =>
    Object.entries(row[field as keyof typeof AMOUNTS]).map(([unit, value]) => [`${name}_${unit}`, value] as const),
  );
  return {
    ...Object.fromEntries(amounts),
    calls: row.calls,
    input_tokens: row.tokens.input,
    output_tokens: row.tokens.output,
    cache_read_tokens: row.tokens.cacheRead,
    cache_write_tokens: row.tokens.cacheWrite,
    verifier_seconds: row.verifierSeconds,
  };
}

/** There is no row for the total, which would spoil a sum or a pivot table. Without its BOM, Excel misreads UTF-8. */
export function costCsv({ by, rows, total }: CostReport): string {
  const keys = by.flatMap((dimension) => (dimension === 'game' ? (['game', 'title'] as const) : [dimension]));
  const records = (by.length > 0 ? rows : [total]).map((row: CostRow) => [
    ...keys.map((key) => row[key]),
    ...Object.values(figures(row)),
  ]);
  return stringify([[...keys, ...Object.keys(figures(total))], ...records], {
    bom: true,
    record_delimiter: 'windows',
    // Where the list separator is a semicolon, an unquoted one would start a new cell.
    quoted_string: true,
    cast: { string: asText },
  });
}
