import { colord, extend } from 'colord';
import namesPlugin from 'colord/plugins/names';
import { z } from 'zod';

// The plugin's types describe CommonJS, while Node loads its ES module.
extend([namesPlugin] as unknown as Parameters<typeof extend>[0]);

export const Colour = z.string().refine((text) => colord(text).isValid(), 'expected a colour such as #ff8a3d');

export const hex = (colour: string): string => colord(colour).toHex();
export const lighten = (colour: string, amount: number): string => colord(colour).lighten(amount).toHex();
export const darken = (colour: string, amount: number): string => colord(colour).darken(amount).toHex();
export const isDark = (colour: string): boolean => colord(colour).brightness() < 0.4;

export function mix(from: string, to: string, share: number): string {
  const [a, b] = [colord(from).toRgb(), colord(to).toRgb()];
  const between = (channel: 'r' | 'g' | 'b') => a[channel] + (b[channel] - a[channel]) * share;
  return colord({ r: between('r'), g: between('g'), b: between('b') }).toHex();
}
