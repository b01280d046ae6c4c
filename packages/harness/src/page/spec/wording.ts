import type { Json } from '@ninegate/contracts';

const SCALES: Record<string, number> = {
  k: 1e3,
  m: 1e6,
  b: 1e9,
  t: 1e12,
  qa: 1e15,
  qi: 1e18,
  万: 1e4,
  亿: 1e8,
  兆: 1e12,
  万亿: 1e12,
};
const NUMBER =
  /(\+?)(\d{1,3}(?:[, \u00a0\u202f]\d{3})+(?!\d)|\d+)(?:\.(\d+))?(?:e\+?(\d+))? ?(万亿|[万亿兆%]|(?:q[ai]|[kmbt])(?![a-z]))?/gi;
const CLOCK = /(?:(\d+):)?(\d+):(\d\d)/g;

export const plain = (text: string) => text.replaceAll(/\s+/g, '').toLowerCase();

/** Whether a text states this value, however games abbreviate, round or group it. A floating "+5" states no total. */
export function states(text: string, value: Json | undefined): boolean {
  if (typeof value === 'string') return plain(text).includes(plain(value));
  if (typeof value !== 'number') return false;
  const size = Math.abs(value);

  for (const [, hours, minutes, seconds] of text.matchAll(CLOCK)) {
    const total = Number(hours ?? 0) * 3600 + Number(minutes) * 60 + Number(seconds);
    if (Math.abs(total - size) < 1 || (total > 0 && Math.abs(total - size / 1000) < 1)) return true;
  }
  for (const [, plus, whole = '', decimals = '', exponent, suffix = ''] of text.matchAll(NUMBER)) {
    if (plus && text.trim().startsWith('+')) continue;
    const digits = Number(`${whole.replaceAll(/\D/g, '')}.${decimals}0`);
    const scale = suffix === '%' ? 0.01 : (SCALES[suffix.toLowerCase()] ?? 10 ** Number(exponent ?? 0));
    const precision = 10 ** -decimals.length;
    // "5 m" may be five metres, and "50%" may be kept as 50.
    if ([scale, 1].some((unit) => Math.abs(digits * unit - size) < precision * unit * (1 - 1e-9))) return true;
    if (whole.includes(' ') && whole.split(' ').some((part) => Math.abs(Number(part) - size) < 1)) return true;
  }
  return false;
}
