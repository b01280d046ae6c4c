import { app } from '../app/app.js';

export type Brush = CanvasRenderingContext2D;

/** The key of a texture that is painted on first use and then kept. `paint` works in layout units. */
export function paintedTexture(
  name: string,
  width: number,
  height: number,
  paint: (brush: Brush) => void,
  // Small things gain from a few more pixels than the screen has; large ones only cost more.
  density = Math.max(width, height) > 200 ? Math.ceil(app.zoom * 4) / 4 : app.density,
): string {
  const key = `kit:${name}:${width}x${height}@${density}`;
  if (!app.phaser.textures.exists(key)) {
    const brush = newBrush(Math.ceil(width * density), Math.ceil(height * density));
    brush.scale(brush.canvas.width / width, brush.canvas.height / height);
    paint(brush);
    // `addCanvas` would read every pixel back, for an editing API that is never used here.
    app.phaser.textures.addImage(key, brush.canvas as unknown as HTMLImageElement);
  }
  return key;
}

export function newBrush(width: number, height: number): Brush {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // Painted once and uploaded once: a canvas kept on the GPU would only add a round trip.
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

export function downward(brush: Brush, top: number, bottom: number, ...colors: string[]): CanvasGradient {
  return withStops(brush.createLinearGradient(0, top, 0, bottom), colors);
}

export function glow(brush: Brush, x: number, y: number, radius: number, ...colors: string[]): void {
  brush.fillStyle = withStops(brush.createRadialGradient(x, y, 0, x, y, radius), colors);
  brush.fillRect(x - radius, y - radius, radius * 2, radius * 2);
}

export function disc(brush: Brush, x: number, y: number, radius: number, color: string): void {
  const path = new Path2D();
  path.arc(x, y, radius, 0, Math.PI * 2);
  fill(brush, path, color);
}

export function fill(brush: Brush, path: Path2D, style: string | CanvasGradient): void {
  brush.fillStyle = style;
  brush.fill(path);
}

export function stroke(brush: Brush, path: Path2D, style: string | CanvasGradient, width: number): void {
  Object.assign(brush, { strokeStyle: style, lineWidth: width, lineJoin: 'round', lineCap: 'round' });
  brush.stroke(path);
}

export function shadowed(brush: Brush, color: string, blur: number, drop: number, paint: () => void): void {
  // Canvas shadows ignore the transform.
  const scale = brush.getTransform().a;
  brush.save();
  Object.assign(brush, { shadowColor: color, shadowBlur: blur * scale, shadowOffsetY: drop * scale });
  paint();
  brush.restore();
}

function withStops(gradient: CanvasGradient, colors: string[]): CanvasGradient {
  colors.forEach((color, at) => gradient.addColorStop(at / (colors.length - 1), color));
  return gradient;
}
