import stringWidth from 'string-width';

/** Lines up columns by their width on screen, where a Chinese character takes two cells. */
export function table(rows: string[][], isRightAligned: (column: number) => boolean = () => false): string {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell))));
  const aligned = (cell: string, column: number) => {
    const padding = ' '.repeat(widths[column]! - stringWidth(cell));
    return isRightAligned(column) ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(aligned).join('  ').trimEnd()).join('\n');
}
