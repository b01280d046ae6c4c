import { language, type Language } from '../core/words.js';

const SCALES: Record<Language, { digits: number; units: string[] }> = {
  en: { digits: 3, units: ['', 'K', 'M', 'B', 'T', 'Qa', 'Qi', 'Sx', 'Sp', 'Oc', 'No', 'Dc'] },
  zh: { digits: 4, units: ['', '万', '亿', '兆', '京', '垓', '秭', '穰', '沟'] },
};

/**
 * A whole amount, shortened from 10,000: `12.3K`, `1.23万`, and at last `1.23e45`.
 * It rounds down, so the player never sees money that is not there.
 */
export function formatNumber(amount: number, lang: Language = language()): string {
  if (amount <= -1) return `-${formatNumber(-amount, lang)}`;
  if (!(amount >= 10_000) || amount === Infinity) return String(Math.trunc(amount + 1e-9));

  const [mantissa = '', power] = amount.toExponential(12).split('e');
  const figures = mantissa.replace('.', '');
  const { digits, units } = SCALES[lang];
  const unit = units[Math.floor(Number(power) / digits)];
  const whole = unit === undefined ? 1 : (Number(power) % digits) + 1;
  return `${Number(`${figures.slice(0, whole)}.${figures.slice(whole, 3)}`)}${unit ?? `e${Number(power)}`}`;
}

/** As `formatNumber`, but a small number keeps its fraction: `0.25`. */
export function formatRate(rate: number, lang: Language = language()): string {
  return Math.abs(rate) < 100 ? String(Number(rate.toFixed(Math.abs(rate) < 10 ? 2 : 1))) : formatNumber(rate, lang);
}

/** `0:07` or `1:02:03`. It rounds up, so a countdown shows 0:00 only when it is over. */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (part: number) => String(part).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
