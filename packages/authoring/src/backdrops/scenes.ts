import { darken, isDark, lighten, mix } from '../art/colour.js';
import { line, oval, rect, shape, SIDE, times, type Brush } from './brush.js';

export interface Palette {
  top: string;
  bottom: string;
  ground: string;
}

interface Scene {
  palette: Palette;
  /** Props stand in a row on this line; with none, they are strewn over the whole picture. */
  standAt?: number;
  /** Everything in front of the plain sky. */
  paint(brush: Brush, palette: Palette): string;
}

/** Where the sun or moon is. A moon would outshine a pale title, so it hangs by the key art instead. */
const discIn = (sky: string) => (isDark(sky) ? { x: 450, y: 470 } : { x: 860, y: 400 });

function heavens(brush: Brush, { top, bottom }: Palette): string {
  const light = isDark(top) ? '#f3f1dc' : mix(bottom, '#fffbe6', 0.8);
  const { x, y } = discIn(top);
  const disc = brush.glow(x, y, 300, light, isDark(top) ? 0.3 : 0.8) + oval(x, y, 58, 58, light);
  return isDark(top) ? brush.stars(90, 700) + disc : disc + brush.clouds(6, 520);
}

/** Things far away take on the colour of the horizon. */
const hazed = ({ ground, bottom }: Palette, distance: number) => mix(ground, bottom, distance);

function pines(brush: Brush, y: number, height: number, fill: string): string {
  const count = Math.round((SIDE / height) * 3);
  return times(count + 1, (index) => {
    const [x, tall] = [((index + brush.between(-0.3, 0.3)) * SIDE) / count, height * brush.between(0.7, 1.1)];
    const tiers = times(3, (tier) => {
      const half = tall * (0.15 + tier * 0.06);
      return `M${x} ${y - tall + tier * tall * 0.22}l${half} ${tall * (0.4 + tier * 0.1)}h${-2 * half}Z`;
    });
    return shape(tiers, fill);
  }).concat(rect(0, y - 4, SIDE, SIDE, fill));
}

function skyline(brush: Brush, y: number, height: number, fill: string, windows?: string): string {
  return times(11, (index) => {
    const [x, tall] = [index * 120 - 20, height * brush.between(0.5, 1)];
    const panes = times(windows ? Math.floor(tall / 46 - 0.5) * 3 : 0, (pane) =>
      rect(
        x + 16 + (pane % 3) * 30,
        y - tall + 22 + Math.floor(pane / 3) * 46,
        18,
        26,
        windows ?? '',
        brush.between(0, 1) > 0.45 ? 0.85 : 0.15,
        3,
      ),
    );
    return rect(x, y - tall, 112, tall + 10, fill, 1, 6) + panes;
  });
}

function lanterns(brush: Brush, y: number): string {
  const lamps = times(9, (index) => {
    const along = (index + 0.5) / 9;
    const [x, top] = [along * SIDE, y + 360 * along * (1 - along)];
    const colour = index % 2 === 0 ? '#ff6a45' : '#ffb43d';
    return (
      brush.glow(x, top + 32, 90, colour, 0.55) +
      rect(x - 10, top, 20, 62, '#6b2d1f', 1, 3) +
      oval(x, top + 31, 28, 25, colour) +
      oval(x, top + 31, 12, 25, '#fff3c4', 0.45)
    );
  });
  return line(`M0 ${y}Q640 ${y + 180} ${SIDE} ${y}`, '#2b1a22', 3, 0.7) + lamps;
}

function windowPane(brush: Brush, x: number, frame: string, glass: string): string {
  return (
    rect(x - 130, 330, 260, 280, frame, 1, 22) +
    rect(x - 114, 346, 228, 248, brush.fade(glass, lighten(glass, 0.14)), 1, 12) +
    shape(`M${x - 114} 520l150 -174h46l-196 228Z`, '#fff', 0.22) +
    rect(x - 5, 346, 10, 248, frame) +
    rect(x - 114, 465, 228, 10, frame) +
    rect(x - 146, 600, 292, 20, darken(frame, 0.07), 1, 8)
  );
}

const SCENES = {
  hills: {
    palette: { top: '#6cc6f5', bottom: '#e6f8ff', ground: '#67bf5b' },
    standAt: 850,
    paint: (brush, p) =>
      heavens(brush, p) +
      brush.ridge(740, 150, 3, hazed(p, 0.62)) +
      brush.ridge(800, 100, 3, hazed(p, 0.32)) +
      brush.ridge(840, 50, 2, brush.fade(p.ground, darken(p.ground, 0.08))) +
      brush.ridge(1130, 90, 2, darken(p.ground, 0.1)),
  },
  mountains: {
    palette: { top: '#bfe0dc', bottom: '#fbf3dc', ground: '#3f8a72' },
    standAt: 930,
    paint: (brush, p) =>
      heavens(brush, p) +
      times(3, (layer) =>
        brush.ridge(
          720 + layer * 95,
          330 - layer * 70,
          5 - layer,
          brush.fade(hazed(p, 0.68 - layer * 0.25), hazed(p, 1.0 - layer * 0.15)),
          0.35,
        ),
      ) +
      brush.ridge(925, 40, 2, brush.fade(hazed(p, 0.1), darken(p.ground, 0.1))) +
      times(5, (row) =>
        line(
          `M-20 ${990 + row * 62}Q400 ${930 + row * 62} 700 ${985 + row * 62}T1300 ${970 + row * 62}`,
          darken(p.ground, 0.13),
          20,
          0.45,
        ),
      ),
  },
  forest: {
    palette: { top: '#9bdcd0', bottom: '#f2f8d2', ground: '#2f7d57' },
    standAt: 930,
    paint: (brush, p) =>
      heavens(brush, p) +
      pines(brush, 720, 210, hazed(p, 0.66)) +
      pines(brush, 800, 250, hazed(p, 0.42)) +
      pines(brush, 890, 280, hazed(p, 0.16)) +
      brush.ridge(915, 36, 2, brush.fade(p.ground, darken(p.ground, 0.12))),
  },
  sea: {
    palette: { top: '#58b8f0', bottom: '#e2f6ff', ground: '#1f8fc4' },
    standAt: 800,
    paint: (brush, p) =>
      heavens(brush, p) +
      brush.ridge(700, 70, 3, hazed(p, 0.6), 0.5) +
      rect(0, 690, SIDE, SIDE, brush.fade(hazed(p, 0.35), p.ground)) +
      times(9, (row) =>
        rect(
          discIn(p.top).x - brush.between(30, 50 + row * 9),
          700 + row * 13,
          80 + row * 10,
          4,
          '#fff',
          0.4 - row * 0.035,
          2,
        ),
      ) +
      times(5, (row) => brush.ridge(840 + row * 95, 22 + row * 7, 9 - row, darken(hazed(p, 0.12), row * 0.025))),
  },
  city: {
    palette: { top: '#7cc4f2', bottom: '#ffeedd', ground: '#66739c' },
    standAt: 930,
    paint: (brush, p) =>
      heavens(brush, p) +
      `<g transform="translate(50)">${skyline(brush, 860, 420, hazed(p, 0.68))}</g>` +
      skyline(brush, 860, 300, hazed(p, 0.25), '#fff2c0') +
      rect(0, 860, SIDE, 90, hazed(p, 0.5)) +
      rect(0, 950, SIDE, 330, brush.fade(p.ground, darken(p.ground, 0.12))) +
      times(7, (dash) => rect(dash * 200 - 10, 1100, 110, 12, '#fff', 0.35, 6)),
  },
  market: {
    palette: { top: '#1d1540', bottom: '#c8553d', ground: '#45283c' },
    standAt: 920,
    paint: (brush, p) =>
      brush.stars(isDark(p.top) ? 70 : 0, 500) +
      skyline(brush, 860, 330, hazed(p, 0.2), '#ffc56b') +
      times(5, (stall) => {
        const x = stall * 270 - 20;
        const awning = times(6, (stripe) =>
          shape(
            `M${x + stripe * 40} 690h40v46a20 20 0 0 1 -40 0Z`,
            stripe % 2 ? '#ffe6c2' : stall % 2 ? '#e0902f' : '#d4483b',
          ),
        );
        return (
          rect(x + 12, 720, 216, 140, darken(p.ground, 0.07)) +
          brush.glow(x + 120, 780, 130, '#ffb457', 0.6) +
          rect(x + 4, 815, 232, 50, '#7d4a32', 1, 5) +
          awning
        );
      }) +
      rect(0, 860, SIDE, 420, brush.fade(hazed(p, 0.3), darken(p.ground, 0.06))) +
      lanterns(brush, 130) +
      lanterns(brush, 380),
  },
  room: {
    palette: { top: '#ffe3c4', bottom: '#fff3df', ground: '#e0a56b' },
    standAt: 880,
    paint: (brush, p) =>
      times(16, (stripe) => rect(stripe * 80, 0, 40, 800, '#fff', isDark(p.top) ? 0.03 : 0.2)) +
      times(3, (index) =>
        windowPane(
          brush,
          200 + index * 440,
          mix(p.bottom, '#fff', isDark(p.top) ? 0.15 : 0.8),
          isDark(p.top) ? '#27346b' : '#93d5f7',
        ),
      ) +
      rect(0, 690, SIDE, 110, hazed(p, 0.55)) +
      rect(0, 684, SIDE, 12, hazed(p, 0.25)) +
      rect(0, 800, SIDE, 480, brush.fade(p.ground, darken(p.ground, 0.07))) +
      times(15, (plank) =>
        line(`M${plank * 100 - 60} 800L${plank * 190 - 690} ${SIDE}`, darken(p.ground, 0.2), 3, 0.3),
      ) +
      rect(0, 786, SIDE, 18, darken(p.ground, 0.14)),
  },
  cave: {
    palette: { top: '#151226', bottom: '#3d3566', ground: '#211c38' },
    standAt: 920,
    paint: (brush, p) =>
      brush.glow(640, 640, 560, lighten(p.bottom, 0.25), 0.6) +
      times(3, (layer) => {
        const rock = () =>
          brush.ridge(880 + layer * 90, 240 - layer * 70, 9 - layer * 2, hazed(p, 0.6 - layer * 0.3), 0.85);
        return `${rock()}<g transform="rotate(180 640 610)">${rock()}</g>`;
      }) +
      rect(0, 0, SIDE, 60, p.ground) +
      brush.stars(30, SIDE),
  },
  space: {
    palette: { top: '#090b26', bottom: '#1b1448', ground: '#7a4be0' },
    paint: (brush, p) =>
      brush.glow(360, 420, 560, p.ground, 0.42) +
      brush.glow(980, 900, 520, mix(p.ground, '#19c3e6', 0.75), 0.3) +
      brush.glow(820, 240, 320, mix(p.ground, '#ff5fa2', 0.7), 0.22) +
      brush.stars(240, SIDE),
  },
  field: {
    palette: { top: '#8fd16a', bottom: '#76c15b', ground: '#4f9e47' },
    paint: (brush, p) =>
      times(22, () =>
        oval(
          brush.between(0, SIDE),
          brush.between(0, SIDE),
          brush.between(70, 170),
          brush.between(40, 90),
          p.ground,
          0.12,
        ),
      ) +
      times(90, () =>
        line(`M${brush.between(0, SIDE)} ${brush.between(0, SIDE)}l-6 -11m12 10v-15m6 16l6 -11`, p.ground, 3, 0.5),
      ),
  },
  pattern: {
    palette: { top: '#ffd9e4', bottom: '#fff1d6', ground: '#ff9db8' },
    paint: (brush, p) =>
      times(
        12,
        (ray) => `<g transform="rotate(${ray * 30} 640 640)">${shape('M640 640L515 -320H765Z', p.ground, 0.16)}</g>`,
      ) + brush.glow(640, 640, 520, lighten(p.bottom, 0.1), 0.9),
  },
} satisfies Record<string, Scene>;

export type SceneName = keyof typeof SCENES;
export const SCENE_NAMES = Object.keys(SCENES) as [SceneName, ...SceneName[]];
export const sceneOf = (name: SceneName): Scene => SCENES[name];
