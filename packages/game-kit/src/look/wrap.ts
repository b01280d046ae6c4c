const IDEOGRAPH = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}';
const OPENING = '\\p{Ps}\\p{Pi}';
const CLOSING = '\\p{Pe}\\p{Pf}\\u3001\\u3002\\uff01\\uff0c\\uff1a\\uff1b\\uff1f\\u2026,.!?:;%';
const WIDE_CLOSING = '\\u3001\\u3002\\uff01\\uff0c\\uff1a\\uff1b\\uff1f';
const NUMBER_UNIT = '(?<=\\d)[万亿兆京垓秭穰沟]';

/** A word, a number with its unit or one ideograph, then the punctuation and spaces that stay with it. */
const PIECE = new RegExp(
  `[${OPENING}]*(?:[${IDEOGRAPH}]|[^\\s${IDEOGRAPH}${OPENING}${WIDE_CLOSING}]+(?:${NUMBER_UNIT})?)[${CLOSING}]*\\s*|[^]\\s*`,
  'gu',
);

export const unbreakablePieces = (line: string): string[] => line.match(PIECE) ?? [];

/** Lines no wider than `width`, except where one piece alone is. */
export function wrap(text: string, width: number, measure: (piece: string) => number): string[] {
  return text.split(/\r?\n/).flatMap((paragraph) => {
    const lines = [''];
    let used = 0;
    for (const piece of unbreakablePieces(paragraph)) {
      if (used > 0 && used + measure(piece.trimEnd()) > width) {
        lines.push('');
        used = 0;
      }
      lines[lines.length - 1] += piece;
      used += measure(piece);
    }
    return lines.map((line) => line.trimEnd());
  });
}

/** As few lines as `wrap` gives, but of like length, so that no word is left alone on the last. */
export function wrapEvenly(text: string, width: number, measure: (piece: string) => number): string[] {
  let lines = wrap(text, width, measure);
  for (let share = 0.92; share > 0.5 && lines.length > 1; share -= 0.08) {
    const narrower = wrap(text, width * share, measure);
    if (narrower.length > lines.length) break;
    lines = narrower;
  }
  return lines;
}
