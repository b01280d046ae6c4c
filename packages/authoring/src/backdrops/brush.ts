import { digest, round } from '../art/svg.js';

/** A backdrop is square and is cropped to the screen, so what matters stays near the middle in both directions. */
export const SIDE = 1280;

export const times = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => draw(index)).join('');

export const rect = (x: number, y: number, width: number, height: number, fill: string, opacity = 1, radius = 0) =>
  `<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" rx="${radius}" fill="${fill}" opacity="${round(opacity)}"/>`;

export const oval = (x: number, y: number, rx: number, ry: number, fill: string, opacity = 1) =>
  `<ellipse cx="${round(x)}" cy="${round(y)}" rx="${round(rx)}" ry="${round(ry)}" fill="${fill}" opacity="${round(opacity)}"/>`;

export const shape = (path: string, fill: string, opacity = 1) =>
  `<path d="${path.replace(/\.\d+/g, '')}" fill="${fill}" opacity="${round(opacity)}"/>`;

export const line = (path: string, stroke: string, width: number, opacity = 1) =>
  `<path d="${path.replace(/\.\d+/g, '')}" fill="none" stroke="${stroke}" stroke-width="${width}" stroke-linecap="round" opacity="${opacity}"/>`;

/** The marks that need randomness or definitions. The same seed paints the same picture. */
export class Brush {
  readonly definitions: string[] = [];
  private draws = 0;

  constructor(private readonly seed: string) {}

  between(min: number, max: number): number {
    return min + (digest(`${this.seed} ${this.draws++}`).readUInt32BE() / 2 ** 32) * (max - min);
  }

  fade(top: string, bottom: string): string {
    return this.define(
      'linearGradient',
      'x2="0" y2="1"',
      `<stop stop-color="${top}"/><stop offset="1" stop-color="${bottom}"/>`,
    );
  }

  glow(x: number, y: number, radius: number, colour: string, opacity: number): string {
    const stops = `<stop stop-color="${colour}"/><stop offset=".4" stop-color="${colour}" stop-opacity=".4"/><stop offset="1" stop-color="${colour}" stop-opacity="0"/>`;
    return oval(x, y, radius, radius, this.define('radialGradient', '', stops), opacity);
  }

  /** Land from a skyline down to the bottom edge. `sharpness` runs from rolling (0) to jagged (1). */
  ridge(y: number, height: number, peaks: number, fill: string, sharpness = 0): string {
    const step = SIDE / (peaks * 2 - 1);
    const first = Math.round(this.between(0, 1));
    let [lastX, lastY] = [-step, y];
    const curves = times(peaks * 2 + 1, (index) => {
      const x = index * step + this.between(-0.25, 0.25) * step;
      const top = y - height * (index % 2 === first ? this.between(0.55, 1) : this.between(0, 0.3));
      const ease = ((x - lastX) / 2) * (1 - sharpness);
      const curve = `C${lastX + ease} ${lastY} ${x - ease} ${top} ${x} ${top}`;
      [lastX, lastY] = [x, top];
      return curve;
    });
    return shape(`M${-step} ${SIDE}V${y}${curves}V${SIDE}Z`, fill);
  }

  stars(count: number, bottom: number): string {
    return times(count, () => {
      const radius = this.between(0.8, 2.6);
      return oval(this.between(0, SIDE), this.between(0, bottom), radius, radius, '#fff', this.between(0.25, 0.9));
    });
  }

  clouds(count: number, bottom: number): string {
    return times(count, (index) => {
      const [x, y] = [((index + this.between(0.1, 0.9)) * SIDE) / count, 90 + ((index * 0.62) % 1) * (bottom - 90)];
      const puffs = rect(-95, 0, 190, 44, '#fff', 1, 22) + oval(-28, 0, 42, 42, '#fff') + oval(32, 10, 32, 32, '#fff');
      return `<g transform="translate(${round(x)} ${round(y)}) scale(${round(this.between(0.6, 1.15))})" opacity=".7">${puffs}</g>`;
    });
  }

  private define(element: string, attributes: string, stops: string): string {
    const id = `paint${this.definitions.length}`;
    this.definitions.push(`<${element} id="${id}" ${attributes}>${stops}</${element}>`);
    return `url(#${id})`;
  }
}
