import { fill, stroke, type Brush } from './canvas.js';
import { darken } from './color.js';

interface Icon {
  /** Paths on a 24 by 24 grid. */
  solid?: string;
  line?: string;
  /** An icon with a colour of its own is outlined; the others take the colour of the text around them. */
  color?: string;
}

const SPEAKER = 'M3.5 9.5h3.5l5-4.2v13.4l-5-4.2H3.5z';
const NOTE = {
  solid: 'M4 17.5a2.5 2.2 0 1 0 5 0a2.5 2.2 0 1 0-5 0M14 15.5a2.5 2.2 0 1 0 5 0a2.5 2.2 0 1 0-5 0',
  line: 'M9 17V6.5l10-2.3V15',
};

/** Pictures that every game has, under `kit:NAME`. */
export const ICONS: Record<string, Icon> = {
  menu: { line: 'M5 6.5h14M5 12h14M5 17.5h14' },
  close: { line: 'M6.5 6.5l11 11M17.5 6.5l-11 11' },
  plus: { line: 'M12 5v14M5 12h14' },
  minus: { line: 'M5 12h14' },
  check: { line: 'M5 12.5l4.8 4.8L19 7.5' },
  left: { line: 'M15 5l-7 7 7 7' },
  right: { line: 'M9 5l7 7-7 7' },
  up: { line: 'M5 15l7-7 7 7' },
  down: { line: 'M5 9l7 7 7-7' },
  undo: { line: 'M9 4.5L4.5 9 9 13.5M5 9h9a5.2 5.2 0 0 1 0 10.4h-4' },
  retry: { line: 'M19.5 4.5V9.5h-5M19 9.5A7.5 7.5 0 1 0 18.7 15.5' },
  play: { solid: 'M7.5 5l11.5 7-11.5 7z' },
  fast: { solid: 'M3.5 6.5l8 5.5-8 5.5zM13 6.5l8 5.5-8 5.5z' },
  pause: { solid: 'M6.5 5.5h3v13h-3zM14.5 5.5h3v13h-3z' },
  home: { solid: 'M12 4l8.5 8H18v7.5h-3.5V14h-5v5.5H6V12H3.5z' },
  levels: { solid: 'M5 5h5v5H5zM14 5h5v5h-5zM5 14h5v5H5zM14 14h5v5h-5z' },
  lock: { solid: 'M6 11.5h12v8.5H6z', line: 'M8.5 11V8a3.5 3.5 0 0 1 7 0v3' },
  sound: { solid: SPEAKER, line: 'M15.5 9.5q1.6 2.5 0 5M18.8 6.5q3.8 5.5 0 11' },
  'sound-off': { solid: SPEAKER, line: 'M16 9.5l5 5M21 9.5l-5 5' },
  music: NOTE,
  'music-off': { ...NOTE, line: `${NOTE.line}M3.5 4l17 17` },
  star: { solid: 'M12 3l2.9 5.7 6.3 1-4.5 4.5 1 6.3L12 17.6l-5.7 2.9 1-6.3L2.8 9.7l6.3-1z', color: '#ffc933' },
  heart: { solid: 'M12 20C1 13 2.5 4.5 8 4.5q2.8 0 4 3 1.2-3 4-3c5.5 0 7 8.5-4 15.5z', color: '#ff5470' },
  hand: {
    solid:
      'M7.5 13.5V3.8a1.7 1.7 0 0 1 3.4 0v5.4a1.6 1.6 0 0 1 3.1.6 1.55 1.55 0 0 1 3 .8 1.5 1.5 0 0 1 3 .7V16q0 5.8-6 5.8h-1.5q-3 0-4.7-2.6L4 13.9c-1-1.7 1-3 2.2-1.8z',
    color: '#ffffff',
  },
};

export function paintIcon(brush: Brush, icon: Icon, size: number, ink: string): void {
  brush.scale(size / 24, size / 24);
  const color = icon.color ?? ink;
  if (icon.solid) {
    const path = new Path2D(icon.solid);
    if (icon.color) stroke(brush, path, darken(color, color === '#ffffff' ? 0.8 : 0.4), 3.2);
    stroke(brush, path, color, 1.4);
    fill(brush, path, color);
  }
  if (icon.line) stroke(brush, new Path2D(icon.line), color, icon.solid ? 2.2 : 3.2);
}
