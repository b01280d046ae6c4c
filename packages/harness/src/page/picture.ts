import { now } from './clock.js';
import { renderCount, renderNow, setFrameKind } from './drawing.js';
import { drawFrame } from './driver.js';
import { currentGame } from './engine.js';
import { Hasher } from './hash.js';
import { askHost } from './host.js';
import { trace } from './journal.js';
import { canvasRect, domTexts, intersection, isElementShown } from './observe.js';
import type { Rect } from './protocol.js';

export interface Picture {
  /** Nothing in the game's area differs from its background. */
  isBlank: boolean;
  /** How many distinct colours there are: a rough measure of how much it shows. */
  richness: number;
  pixelHash: number;
  /** Stores it as a screenshot, and gives its hash. */
  keep(label: string): Promise<string>;
}

const JPEG_QUALITY = 0.8;
/** Low, because a dark game is a healthy game. */
const VISIBLE_DIFFERENCE = 3;
const VISIBLE_PIXELS = 8;

function measure({ data }: ImageData) {
  const pixels = new Uint32Array(data.buffer);
  const [background = 0] = pixels;
  const [red = 0, green = 0, blue = 0] = data;
  const hasher = new Hasher();
  const colours = new Uint8Array(1 << 15);
  let [different, previous] = [0, background];
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] ?? 0;
    if (pixel === previous && different >= VISIBLE_PIXELS) continue;
    if (pixel !== previous) hasher.int(index).int(pixel);
    previous = pixel;
    const r = pixel & 255;
    const g = (pixel >> 8) & 255;
    const b = (pixel >> 16) & 255;
    colours[((r >> 3) << 10) | ((g >> 3) << 5) | (b >> 3)] = 1;
    if (Math.max(Math.abs(r - red), Math.abs(g - green), Math.abs(b - blue)) >= VISIBLE_DIFFERENCE) different++;
  }
  return {
    isBlank: different < VISIBLE_PIXELS,
    richness: colours.reduce((sum, used) => sum + used, 0),
    pixelHash: hasher.int(background).value,
  };
}

/** Whether the page shows anything that reading the canvas would miss. */
function showsDom(canvas: HTMLCanvasElement): boolean {
  const area = canvasRect();
  const overlaps = (element: Element) =>
    !element.contains(canvas) && isElementShown(element) && intersection(element.getBoundingClientRect(), area);
  return domTexts().length > 0 || [...document.querySelectorAll('body *')].some(overlaps);
}

function pageColour(canvas: Element): string {
  for (let element: Element | null = canvas; element; element = element.parentElement) {
    const colour = getComputedStyle(element).backgroundColor;
    if (colour !== 'rgba(0, 0, 0, 0)') return colour;
  }
  return 'white';
}

function copyOf(source: CanvasImageSource, { x, y, width, height }: Rect, background: string) {
  const copy = Object.assign(document.createElement('canvas'), { width: width || 1, height: height || 1 });
  const context = copy.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.fillStyle = background;
  context.fillRect(0, 0, width, height);
  if (width && height) context.drawImage(source, -x, -y);
  return { copy, ...measure(context.getImageData(0, 0, copy.width, copy.height)) };
}

const keeper = (jpegBase64: () => string) => {
  const atMs = now();
  return (label: string) => askHost({ kind: 'keep', label, atMs, jpegBase64: jpegBase64() });
};

/** Plays one frame with every pixel drawn, and reads it. */
export async function takePicture(): Promise<Picture> {
  const rendersBefore = renderCount();
  await drawFrame();
  const game = currentGame();
  const canvas = game?.isRunning && game.renderer ? game.canvas : undefined;
  if (game && canvas && renderCount() === rendersBefore) {
    try {
      renderNow(game);
    } catch {
      // A game that cannot render has thrown this in its own frame already.
    }
  }
  setFrameKind('muted');

  if (canvas?.isConnected && isElementShown(canvas) && !showsDom(canvas)) {
    const { copy, ...measures } = copyOf(
      canvas,
      { x: 0, y: 0, width: canvas.width, height: canvas.height },
      pageColour(canvas),
    );
    trace.int(measures.pixelHash);
    return { ...measures, keep: keeper(() => copy.toDataURL('image/jpeg', JPEG_QUALITY).split(',')[1] ?? '') };
  }

  // These pixels stay out of the trace: a caret blinks and a CSS animation runs on the browser's own time.
  const jpegBase64 = await askHost({ kind: 'capture' });
  const bytes = Uint8Array.from(atob(jpegBase64), (character) => character.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const page = { x: 0, y: 0, width: image.width, height: image.height };
  const { x, y, width, height } = intersection(canvasRect(), page) ?? page;
  // The edge of the canvas smears in a JPEG.
  const inner = {
    x: Math.round(x) + 16,
    y: Math.round(y) + 16,
    width: Math.max(1, Math.round(width) - 32),
    height: Math.max(1, Math.round(height) - 32),
  };
  const { copy: _copy, ...measures } = copyOf(image, inner, 'white');
  return { ...measures, keep: keeper(() => jpegBase64) };
}
