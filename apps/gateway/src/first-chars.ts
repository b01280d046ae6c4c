/** Never ends on half of an emoji, which other languages' clients cannot encode again. */
export const firstChars = (text: string, length: number): string =>
  text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
