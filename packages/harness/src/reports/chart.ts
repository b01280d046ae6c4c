import type { EconomyCurve } from '@ninegate/contracts';
import { type Markup, markup } from './markup.js';

const [WIDTH, HEIGHT] = [420, 210];
const PLOT = { left: 46, right: WIDTH - 16, top: 10, bottom: HEIGHT - 26 };
/** Past this size a straight scale would show one line and a flat floor. */
const LOGARITHMIC_ABOVE = 100_000;

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const label = (value: number) => (value >= 1e15 ? value.toExponential(0) : compact.format(value));

/** Round values from zero to at least `most`. */
function ticksTo(most: number, mantissas = [1, 2, 5, 10]): number[] {
  const rough = (most || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = (mantissas.find((each) => each * power >= rough) ?? 10) * power;
  return Array.from({ length: Math.ceil((most || 1) / step) + 1 }, (_, index) => index * step);
}

/** One value over game time, a line for each bot. */
export function chart(path: string, curves: EconomyCurve[]): Markup {
  const points = curves.flatMap((curve) => curve.points);
  const most = points.reduce((top, [, value]) => Math.max(top, value), 0);
  const isLogarithmic = most > LOGARITHMIC_ABOVE;
  const scaled = (value: number) => (isLogarithmic ? Math.log10(Math.max(1, value)) : Math.max(0, value));
  const valueTicks = ticksTo(scaled(most));
  // The idle bot never ends its game, and would squeeze a short one into a corner.
  const active = curves.filter(({ bot }) => bot !== 'idle').flatMap((curve) => curve.points);
  const lastMinute = (active.length > 0 ? active : points).reduce((last, [minute]) => Math.max(last, minute), 0);
  const minuteTicks = ticksTo(lastMinute, [1, 2, 3, 5, 10]);
  const [topValue = 1, topMinute = 1] = [valueTicks.at(-1), minuteTicks.at(-1)];

  const x = (minute: number) => (PLOT.left + (minute / topMinute) * (PLOT.right - PLOT.left)).toFixed(1);
  const y = (level: number) => (PLOT.bottom - (level / topValue) * (PLOT.bottom - PLOT.top)).toFixed(1);
  const lines = curves.map(({ bot, points: all }) => {
    const shown = all.filter(([minute]) => minute <= topMinute);
    const [minute = 0, value = 0] = shown.at(-1) ?? [];
    return markup`<g class="${bot}"><polyline points="${shown.map(([at, each]) => `${x(at)},${y(scaled(each))}`).join(' ')}"/>
      <circle cx="${x(minute)}" cy="${y(scaled(value))}" r="3"><title>${bot}: ${label(value)} at ${minute} min</title></circle></g>`;
  });

  return markup`<figure class="card"><figcaption><code>${path}</code>${isLogarithmic && ' (logarithmic)'}</figcaption>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${path} over game time">
    ${valueTicks.map(
      (level) => markup`<line x1="${PLOT.left}" x2="${PLOT.right}" y1="${y(level)}" y2="${y(level)}"/>
        <text x="${PLOT.left - 6}" y="${y(level)}" dy="4" text-anchor="end">${label(isLogarithmic ? 10 ** level : level)}</text>`,
    )}
    ${minuteTicks.map(
      (minute) =>
        markup`<text x="${x(minute)}" y="${HEIGHT - 8}" text-anchor="${minute === topMinute ? 'end' : 'middle'}">${label(minute)}${minute === topMinute && ' min'}</text>`,
    )}
    ${lines}</svg></figure>`;
}
