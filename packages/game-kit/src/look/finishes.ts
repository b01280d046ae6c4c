import { downward, fill, shadowed, stroke, type Brush } from './canvas.js';
import { darken, fade, lighten, mix } from './color.js';
import type { Theme } from './themes.js';

export type SurfaceKind = 'panel' | 'card' | 'well' | 'button' | 'fill' | 'ring' | 'rim' | 'hollow';

interface Job {
  brush: Brush;
  theme: Theme;
  color: string;
  width: number;
  height: number;
  /** The surface's outline, drawn in by `inset` all round and by `lift` more at the bottom. */
  shape: (inset?: number, lift?: number) => Path2D;
}

interface Finish extends Record<Exclude<SurfaceKind, 'ring' | 'rim' | 'hollow'>, (job: Job) => void> {
  corner: 'round' | 'notch' | 'chamfer';
}

const dropShadow = ({ brush, shape }: Job, style: string, alpha: number) =>
  shadowed(brush, `rgba(20,6,30,${alpha})`, 8, 4, () => fill(brush, shape(), style));

const glossyFill = ({ brush, color, height, shape }: Job) => {
  fill(brush, shape(), downward(brush, 0, height, lighten(color, 0.3), color, darken(color, 0.08)));
  fill(brush, shape(height * 0.14, height * 0.45), fade('#fff', 0.3));
};

const glossy: Finish = {
  corner: 'round',
  panel(job) {
    const { brush, theme, color, shape } = job;
    dropShadow(job, darken(theme.edge, 0.16), 0.26);
    fill(brush, shape(0, 5), theme.edge);
    fill(brush, shape(5, 5), lighten(color, 0.8));
    fill(brush, shape(8, 5), color);
  },
  card(job) {
    const { brush, theme, color, shape } = job;
    const rim = color === theme.card ? mix(theme.well, theme.edge, 0.45) : darken(color, 0.16);
    dropShadow(job, rim, 0.14);
    fill(brush, shape(3, 4), color);
  },
  well({ brush, color, shape }) {
    fill(brush, shape(), darken(color, 0.09));
    brush.clip(shape());
    brush.translate(0, 3);
    fill(brush, shape(), color);
  },
  button(job) {
    const { brush, color, height, shape } = job;
    dropShadow(job, darken(color, 0.34), 0.22);
    fill(brush, shape(2.5, 6), downward(brush, 0, height, lighten(color, 0.3), color, darken(color, 0.06)));
    stroke(brush, shape(4, 6), downward(brush, 0, height * 0.7, fade('#fff', 0.65), fade('#fff', 0)), 2.5);
    fill(brush, shape(9, height * 0.42), downward(brush, 0, height / 2, fade('#fff', 0.32), fade('#fff', 0.04)));
  },
  fill: glossyFill,
};

const metal = ({ brush, theme, height }: Job) =>
  downward(brush, 0, height, lighten(theme.edge, 0.35), theme.edge, darken(theme.edge, 0.3));

const gilded: Finish = {
  corner: 'round',
  panel(job) {
    const { brush, theme, color, width, height, shape } = job;
    dropShadow(job, color, 0.55);
    fill(brush, shape(), downward(brush, 0, height, lighten(color, 0.05), color, color, darken(color, 0.25)));
    stroke(brush, shape(1.5), metal(job), 3);
    stroke(brush, shape(8), fade(theme.edge, 0.25), 1.2);
    for (const x of [11, width - 11]) {
      for (const y of [11, height - 11]) fill(brush, new Path2D(`M${x} ${y - 5}l5 5-5 5-5-5z`), theme.edge);
    }
  },
  card(job) {
    const { brush, theme, color, height, shape } = job;
    dropShadow(job, color, 0.4);
    fill(brush, shape(), downward(brush, 0, height, lighten(color, 0.07), darken(color, 0.14)));
    stroke(brush, shape(1), fade(theme.edge, 0.45), 1.6);
  },
  well({ brush, theme, color, shape }) {
    fill(brush, shape(), color);
    stroke(brush, shape(0.8), fade(theme.edge, 0.2), 1.5);
  },
  button(job) {
    const { brush, color, height, shape } = job;
    dropShadow(job, color, 0.45);
    fill(brush, shape(), downward(brush, 0, height, lighten(color, 0.16), color, darken(color, 0.32)));
    stroke(brush, shape(1.4), metal(job), 2.8);
    stroke(brush, shape(5), downward(brush, 0, height, fade('#fff', 0.35), fade('#fff', 0)), 1.4);
  },
  fill: glossyFill,
};

const paper: Finish = {
  corner: 'notch',
  panel(job) {
    const { brush, theme, color, shape } = job;
    dropShadow(job, color, 0.18);
    stroke(brush, shape(1.4), theme.edge, 2.8);
    stroke(brush, shape(7), fade(theme.edge, 0.5), 1);
  },
  card(job) {
    dropShadow(job, job.color, 0.08);
    stroke(job.brush, job.shape(0.8), fade(job.theme.edge, 0.55), 1.4);
  },
  well({ brush, theme, color, shape }) {
    fill(brush, shape(), color);
    stroke(brush, shape(0.6), fade(theme.edge, 0.22), 1.2);
  },
  button(job) {
    dropShadow(job, job.color, 0.18);
    stroke(job.brush, job.shape(5.5), fade(job.theme.card, 0.7), 1.5);
  },
  fill: ({ brush, color, shape }) => fill(brush, shape(), color),
};

const tube = ({ brush, shape }: Job, color: string, width: number) =>
  shadowed(brush, color, 9, 0, () => stroke(brush, shape(width / 2), lighten(color, 0.25), width));

const neon: Finish = {
  corner: 'chamfer',
  panel(job) {
    fill(job.brush, job.shape(), job.color);
    tube(job, job.theme.edge, 2);
  },
  card({ brush, theme, color, height, shape }) {
    fill(brush, shape(), downward(brush, 0, height, color, darken(color, 0.3)));
    stroke(brush, shape(0.8), fade(theme.edge, 0.42), 1.5);
  },
  well({ brush, theme, color, shape }) {
    fill(brush, shape(), color);
    stroke(brush, shape(0.6), fade(theme.edge, 0.24), 1.2);
  },
  button(job) {
    const { brush, theme, color, height, shape } = job;
    fill(brush, shape(), downward(brush, 0, height, mix(color, theme.well, 0.72), mix(color, theme.well, 0.4)));
    tube(job, color, 3);
  },
  fill: ({ brush, color, shape }) => shadowed(brush, color, 7, 0, () => fill(brush, shape(), color)),
};

const FINISHES = { glossy, gilded, paper, neon };

export interface SurfaceLook {
  kind: SurfaceKind;
  color: string;
  /** As round as the finish allows, like a pill. */
  round?: boolean;
}

export function paintSurface(brush: Brush, theme: Theme, look: SurfaceLook, width: number, height: number): void {
  const finish = FINISHES[theme.finish];
  const side = Math.min(width, height);
  const wanted = look.kind === 'panel' ? theme.radius : theme.radius * 0.8;
  const radius =
    finish.corner !== 'round' ? Math.min(wanted, side / 5) : look.round ? side / 2 : Math.min(wanted, side / 4);
  const shape = (inset = 0, lift = 0) =>
    outline(finish.corner, inset, inset, width - inset, height - inset - lift, Math.max(radius - inset * 0.7, 2));

  if (look.kind === 'ring') shadowed(brush, look.color, 8, 0, () => stroke(brush, shape(1), look.color, 5));
  else if (look.kind === 'rim') stroke(brush, shape(1.5), fade(look.color, 0.8), 3);
  else if (look.kind === 'hollow') {
    fill(brush, shape(), fade(look.color, 0.78));
    stroke(brush, shape(1), fade(mix(look.color, theme.edge, 0.3), 0.7), 2);
  } else finish[look.kind]({ brush, theme, color: look.color, width, height, shape });
}

function outline(corner: Finish['corner'], left: number, top: number, right: number, bottom: number, r: number) {
  if (corner === 'round') {
    const path = new Path2D();
    path.roundRect(left, top, right - left, bottom - top, r);
    return path;
  }
  if (corner === 'chamfer') {
    return new Path2D(`M${left + r} ${top}H${right}V${bottom - r}l${-r} ${r}H${left}V${top + r}z`);
  }
  const bite = (x: number, y: number) => `a${r} ${r} 0 0 0 ${x * r} ${y * r}`;
  return new Path2D(
    `M${left + r} ${top}H${right - r}${bite(1, 1)}V${bottom - r}${bite(-1, 1)}H${left + r}${bite(-1, -1)}V${top + r}${bite(1, -1)}z`,
  );
}
