import { createHash } from 'node:crypto';
import type { Drawing } from './sets.js';

export const round = (value: number): number => Math.round(value * 100) / 100;

export const svgDocument = (body: string, width: number, height: number, pixels = width): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${pixels}" height="${round((pixels * height) / width)}" viewBox="0 0 ${width} ${height}">${body}</svg>\n`;

export const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** A drawing centred on a point. Its ids get a suffix, since two drawings in one file may use the same ones. */
export function placed({ body, width, height }: Drawing, x: number, y: number, size: number): string {
  const scale = size / Math.max(width, height);
  const suffix = digest(body).toString('hex', 0, 3);
  const own = body.replace(/(\bid="|url\(#|href="#)([^")]+)/g, `$1$2-${suffix}`);
  const [left, top] = [round(x - (width * scale) / 2), round(y - (height * scale) / 2)];
  return `<g transform="translate(${left} ${top}) scale(${Number(scale.toPrecision(5))})">${own}</g>`;
}
