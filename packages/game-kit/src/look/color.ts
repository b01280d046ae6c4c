const parsed = new Map<string, number[]>();

/** Views work their colours out on every refresh, from the same few. */
function channels(color: string): number[] {
  let known = parsed.get(color);
  if (!known) {
    const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(color)?.[1];
    if (!digits) throw new Error(`"${color}" is not a colour. Write it as #rrggbb.`);
    const full = digits.length === 3 ? digits.replace(/./g, '$&$&') : digits;
    parsed.set(color, (known = [0, 2, 4].map((at) => parseInt(full.slice(at, at + 2), 16))));
  }
  return known;
}

export function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  const mixed = channels(from).reduce(
    (sum, value, at) => sum * 256 + Math.round(value + (target[at]! - value) * share),
    1,
  );
  // The leading 1 keeps the zeros of a dark colour.
  return `#${mixed.toString(16).slice(1)}`;
}

export const lighten = (color: string, share: number) => mix(color, '#ffffff', share);

/** Towards a deep plum, not black: shadows that keep some colour do not look muddy. */
export const darken = (color: string, share: number) => mix(color, '#1c0a24', share);

export const fade = (color: string, alpha: number) => `rgba(${channels(color).join(',')},${alpha})`;

export const toTint = (color: string) => channels(color).reduce((tint, value) => tint * 256 + value);

export function isLight(color: string): boolean {
  const [red = 0, green = 0, blue = 0] = channels(color);
  return red * 0.299 + green * 0.587 + blue * 0.114 > 150;
}
