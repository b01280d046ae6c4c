import { app } from './app.js';

const [SHORT_SIDE, LONG_SIDE] = [720, 1280];
const MOST_PIXELS = 5_000_000;

/** Fits the layout units to the window, and gives the canvas size that shows them one to one on its screen. */
export function fitWindow(portraitOnly: boolean): { width: number; height: number; pixelRatio: number } {
  // A frame that is hidden as it loads has no size yet.
  const [cssWidth, cssHeight] = [window.innerWidth || SHORT_SIDE, window.innerHeight || LONG_SIDE];
  const pixelRatio = Math.min(window.devicePixelRatio, Math.sqrt(MOST_PIXELS / (cssWidth * cssHeight)));
  const [width, height] = [Math.round(cssWidth * pixelRatio), Math.round(cssHeight * pixelRatio)];
  app.wide = !portraitOnly && width > height;
  app.zoom = app.wide
    ? Math.min(width / LONG_SIDE, height / SHORT_SIDE)
    : Math.min(width / SHORT_SIDE, height / LONG_SIDE);
  app.density = Math.ceil(app.zoom * 2.3) / 2;
  app.width = width / app.zoom;
  app.height = height / app.zoom;
  return { width, height, pixelRatio };
}
