import { expect, it } from 'vitest';
import { mix, toTint } from './color.js';
import { themes } from './themes.js';

/** As WCAG 2 defines it. */
function contrast(...colors) {
  const linear = (byte) => (byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = (tint) =>
    0.2126 * linear(tint >> 16) + 0.7152 * linear((tint >> 8) & 255) + 0.0722 * linear(tint & 255);
  const levels = colors.map((color) => luminance(toTint(color)) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

it.each(Object.entries(themes))('keeps text readable in the %s theme', (_name, theme) => {
  for (const ground of [theme.panel, theme.card]) {
    expect(contrast(theme.text, ground)).toBeGreaterThan(7);
    expect(contrast(theme.softText, ground)).toBeGreaterThan(4.5);
  }
  expect(contrast(theme.banner, theme.bannerOutline)).toBeGreaterThan(4.5);
});

it('mixes colours, and names one that it cannot read', () => {
  expect(mix('#000', '#0020ff', 0.5)).toBe('#001080');
  expect(() => mix('pink', '#fff', 0.5)).toThrow('"pink" is not a colour');
});
