import { createRandom, type Random } from '../core/random.js';
import { disc, downward, fill, glow, stroke, type Brush } from './canvas.js';
import { darken, fade, lighten, mix } from './color.js';
import type { Theme } from './themes.js';

interface Canvas {
  brush: Brush;
  theme: Theme;
  width: number;
  height: number;
  random: Random;
}

/** Land or water from a wavy line down to the bottom edge. `level` and `swing` are shares of the height. */
function ridge(canvas: Canvas, level: number, swing: number, span: number, top: string, bottom = top): void {
  const { brush, width, height, random } = canvas;
  const phase = random.next() * 9;
  const path = new Path2D(`M0 ${height}`);
  for (let x = 0; x <= width + 8; x += 8) {
    const wave = Math.sin(x / span + phase) + 0.45 * Math.sin((x / span) * 2.3 + phase * 3);
    path.lineTo(x, height * (level + wave * swing));
  }
  path.lineTo(width + 8, height);
  fill(brush, path, downward(brush, height * (level - swing), height * (level + 0.2), top, bottom));
}

function scatter(
  { width, height, random }: Canvas,
  count: number,
  depth: number,
  paint: (x: number, y: number) => void,
) {
  for (let made = 0; made < count; made++)
    paint(((made + random.next()) / count) * width, random.next() * height * depth);
}

function clouds(canvas: Canvas): void {
  const { brush, width, height, random } = canvas;
  for (let made = 0; made < 7; made++) {
    const [x, y] = [((made * 0.382 + 0.08) % 1) * width, height * (0.06 + made * 0.085)];
    const size = 26 + random.next() * 24;
    const path = new Path2D();
    path.roundRect(x - size * 2.3, y, size * 4.6, size * 1.2, size);
    path.roundRect(x - size * 1.5, y - size * 0.9, size * 2, size * 2, size);
    path.roundRect(x, y - size * 0.4, size * 1.5, size * 1.5, size);
    fill(brush, path, fade('#fff', 0.75));
  }
}

function stars(canvas: Canvas, count: number, depth: number): void {
  const { brush, random } = canvas;
  scatter(canvas, count, depth, (x, y) =>
    disc(brush, x, y, 0.8 + random.next() * 1.6, fade('#fff', 0.2 + random.next() * 0.7)),
  );
}

function lanternString(canvas: Canvas, top: number, sag: number, size: number): void {
  const { brush, theme, width } = canvas;
  stroke(brush, new Path2D(`M0 ${top}Q${width / 2} ${top + sag * 2} ${width} ${top}`), fade('#000', 0.5), 2.5);
  const count = Math.round(width / (size * 5.5));
  for (let at = 0; at < count; at++) {
    const along = (at + 0.5) / count;
    const [x, y] = [along * width, top + 4 * sag * along * (1 - along) + size];
    const color = at % 2 ? theme.primary : mix(theme.primary, theme.gold, 0.55);
    glow(brush, x, y, size * 3.6, fade(color, 0.5), fade(color, 0.14), fade(color, 0));
    brush.fillStyle = darken(theme.gold, 0.35);
    brush.fillRect(x - size * 0.4, y - size, size * 0.8, size * 2);
    brush.fillRect(x - 1.5, y, 3, size * 1.7);
    for (const [share, light] of [
      [1, 0],
      [0.66, 0.3],
      [0.28, 0.65],
    ] as const) {
      const rib = new Path2D();
      rib.ellipse(x, y, size * share, size * 0.84, 0, 0, Math.PI * 2);
      fill(brush, rib, mix(color, '#ffe9a8', light));
    }
  }
}

function rooftops(canvas: Canvas, level: number, color: string): void {
  const { brush, theme, width, height, random } = canvas;
  for (let x = -30; x < width;) {
    const [span, top] = [random.int(110, 190), height * level - random.int(0, 90)];
    const eaves = `M${x} ${height}V${top}q-16-2-22-16q30 4 44-26H${x + span - 22}q14 30 44 26q-6 14-22 16V${height}z`;
    fill(brush, new Path2D(eaves), color);
    for (let pane = x + 22; pane < x + span - 34; pane += 38) {
      brush.fillStyle = fade(theme.gold, random.chance(0.6) ? 0.55 : 0.08);
      brush.fillRect(pane, top + 24, 18, 26);
    }
    x += span + 12;
  }
}

const SCENERIES: Record<Theme['scenery'], (canvas: Canvas) => void> = {
  clouds(canvas) {
    const { brush, theme, width, height, random } = canvas;
    glow(brush, width / 2, height * 0.42, height * 0.6, fade('#fff', 0.5), fade('#fff', 0));
    clouds(canvas);
    scatter(canvas, 26, 0.8, (x, y) => disc(brush, x, y, 3 + random.next() * 6, fade('#fff', 0.5)));
    ridge(canvas, 0.76, 0.03, 120, lighten(theme.plain, 0.5), lighten(theme.plain, 0.7));
    ridge(canvas, 0.84, 0.025, 150, lighten(theme.primary, 0.55), lighten(theme.primary, 0.7));
    ridge(canvas, 0.93, 0.018, 110, lighten(theme.primary, 0.35));
  },
  hills(canvas) {
    const { brush, theme, width, height, random } = canvas;
    glow(brush, width * 0.8, height * 0.14, 340, fade('#fffbe0', 0.95), fade('#fff3b0', 0.25), fade('#fff3b0', 0));
    clouds(canvas);
    ridge(canvas, 0.6, 0.04, 150, mix(theme.good, theme.skyTop, 0.6), lighten(theme.good, 0.6));
    ridge(canvas, 0.7, 0.03, 190, lighten(theme.good, 0.35), lighten(theme.good, 0.15));
    scatter(canvas, Math.round(width / 130), 0.04, (x, drop) => {
      const [y, size] = [height * 0.76 + drop, random.int(24, 40)];
      stroke(brush, new Path2D(`M${x} ${y}v${-size}`), theme.edge, size / 4);
      disc(brush, x, y - size * 1.6, size, darken(theme.good, 0.2));
      disc(brush, x - size * 0.2, y - size * 1.8, size * 0.7, darken(theme.good, 0.05));
    });
    ridge(canvas, 0.85, 0.02, 220, theme.good, darken(theme.good, 0.18));
    scatter(canvas, 40, 0.1, (x, y) => disc(brush, x, height - y, 4, random.pick(['#fff', theme.gold, '#ffb3c7'])));
  },
  lanterns(canvas) {
    const { theme, height } = canvas;
    stars(canvas, 60, 0.5);
    rooftops(canvas, 0.76, mix(theme.skyBottom, theme.skyTop, 0.5));
    rooftops(canvas, 0.9, darken(theme.skyTop, 0.3));
    lanternString(canvas, height * 0.5, 60, 15);
    lanternString(canvas, 6, 50, 27);
  },
  sea(canvas) {
    const { brush, theme, width, height } = canvas;
    stars(canvas, 90, 0.6);
    glow(
      brush,
      width * 0.8,
      height * 0.3,
      320,
      fade(theme.banner, 0.35),
      fade(theme.banner, 0.08),
      fade(theme.banner, 0),
    );
    disc(brush, width * 0.86, height * 0.28, 48, theme.banner);
    for (let wave = 0; wave < 6; wave++) {
      const color = mix(lighten(theme.skyBottom, 0.12), theme.skyTop, wave / 6);
      ridge(canvas, 0.62 + wave * 0.065, 0.004 + wave * 0.003, 30 + wave * 12, color, darken(color, 0.6));
    }
  },
  mountains(canvas) {
    const { brush, theme, width, height } = canvas;
    disc(brush, width * 0.84, height * 0.27, 58, fade(theme.primary, 0.7));
    scatter(canvas, 5, 0.12, (x, y) =>
      stroke(brush, new Path2D(`M${x * 0.4 + 40} ${y + height * 0.2}q9-7 15 3q6-10 15-5`), fade(theme.text, 0.6), 2),
    );
    for (let range = 0; range < 4; range++) {
      const ink = mix(theme.secondary, theme.good, range / 4);
      ridge(
        canvas,
        0.42 + range * 0.15,
        0.075 - range * 0.008,
        62 + range * 20,
        mix(theme.skyTop, ink, 0.3 + range * 0.2),
        theme.skyBottom,
      );
    }
  },
  stars(canvas) {
    const { brush, theme, width, height } = canvas;
    glow(brush, width * 0.15, height * 0.25, 480, fade(theme.secondary, 0.22), fade(theme.secondary, 0));
    glow(brush, width * 0.5, height * 0.78, 620, fade(theme.primary, 0.42), fade(theme.primary, 0));
    stars(canvas, 160, 0.78);
    const horizon = height * 0.78;
    ridge(canvas, 0.78, 0, 1, theme.skyTop);
    const grid = new Path2D();
    for (let line = -16; line <= 16; line++)
      grid.addPath(new Path2D(`M${width / 2 + line * 60} ${horizon}L${width / 2 + line * 260} ${height}`));
    for (let line = 0; line < 7; line++)
      grid.addPath(new Path2D(`M0 ${horizon + (height - horizon) * (line / 6) ** 2}H${width}`));
    stroke(brush, grid, fade(theme.primary, 0.55), 2);
  },
};

export function paintScenery(brush: Brush, theme: Theme, width: number, height: number): void {
  brush.fillStyle = downward(brush, 0, height * 0.8, theme.skyTop, theme.skyBottom);
  brush.fillRect(0, 0, width, height);
  SCENERIES[theme.scenery]({ brush, theme, width, height, random: createRandom({ seed: 7 }) });
}
