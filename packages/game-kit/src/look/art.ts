import Phaser from 'phaser';
import { app } from '../app/app.js';
import { newBrush, paintedTexture, shadowed, type Brush } from './canvas.js';
import { fade } from './color.js';
import { ICONS, paintIcon } from './icons.js';

/** URLs by art name, and by font family. */
export interface Assets {
  art: Record<string, string>;
  fonts: Record<string, string>;
}

const GHOST = '#8d8896';
const pictures = new Map<string, HTMLImageElement>();

export async function loadAssets({ art, fonts }: Assets): Promise<void> {
  const loadPicture = async ([name, src]: [string, string]) => {
    const picture = Object.assign(new Image(), { crossOrigin: 'anonymous', src });
    await picture.decode().catch((cause: unknown) => {
      throw new Error(`The art "${name}" could not be read as a picture.`, { cause });
    });
    pictures.set(name, picture);
  };
  const loadFont = async ([family, url]: [string, string]) => {
    document.fonts.add(await new FontFace(family, `url("${url}")`).load());
  };
  await Promise.all([...Object.entries(art).map(loadPicture), ...Object.entries(fonts).map(loadFont)]);
}

function pictureOf(name: string): HTMLImageElement {
  const picture = pictures.get(name);
  if (picture) return picture;
  throw new Error(
    `There is no art "${name}". Add it to the project, or use one of: ${[...pictures.keys()].join(', ')}.`,
  );
}

export interface ArtStyle {
  /** The colour of a plain icon. */
  ink?: string;
  /** A pale border, which lifts a picture off a busy background. */
  sticker?: boolean;
  /** Greyed, with only a trace of its detail. */
  ghost?: boolean;
}

/** A square texture of the art with a soft shadow, painted near the size it is shown at so that it stays sharp. */
function artTexture(
  name: string,
  size: number,
  { ink = '#ffffff', sticker = false, ghost = false }: ArtStyle = {},
): string {
  const side = Math.ceil(1.25 ** Math.ceil(Math.log(Math.max(size, 16)) / Math.log(1.25)));
  const icon = name.startsWith('kit:') ? ICONS[name.slice(4)] : undefined;
  const paintGrey = (brush: Brush) => {
    Object.assign(brush, { globalCompositeOperation: 'source-atop', fillStyle: fade(GHOST, icon ? 1 : 0.72) });
    brush.fillRect(0, 0, side, side);
  };
  if (icon) {
    return paintedTexture(`${name}:${ink}:${ghost}`, side, side, (brush) => {
      brush.save();
      paintIcon(brush, icon, side, ink);
      brush.restore();
      if (ghost) paintGrey(brush);
    });
  }

  const picture = pictureOf(name);
  const bordered = sticker && app.theme.finish === 'glossy';
  return paintedTexture(`art:${name}:${bordered}:${ghost}`, side, side, (brush) => {
    const scale = (side * (bordered ? 0.88 : 0.94)) / Math.max(picture.width, picture.height);
    const [width, height] = [picture.width * scale, picture.height * scale];
    brush.imageSmoothingQuality = 'high';
    brush.drawImage(picture, (side - width) / 2, (side - height) / 2 - side * 0.015, width, height);
    if (ghost) paintGrey(brush);
    if (bordered) addBorder(brush, side);
    // Drawn again from its own pixels, since each shape of an SVG would cast a shadow of its own.
    brush.globalCompositeOperation = 'copy';
    shadowed(brush, 'rgba(40,12,40,0.42)', side * 0.025, side * 0.02, () =>
      brush.drawImage(brush.canvas, 0, 0, side, side),
    );
  });
}

function addBorder(brush: Brush, side: number): void {
  const { canvas } = brush;
  const border = newBrush(canvas.width, canvas.height);
  const reach = canvas.width * 0.024;
  for (let turn = 0; turn < Math.PI * 2; turn += Math.PI / 6) {
    border.drawImage(canvas, Math.round(Math.cos(turn) * reach), Math.round(Math.sin(turn) * reach));
  }
  Object.assign(border, { globalCompositeOperation: 'source-in', fillStyle: '#ffffff' });
  border.fillRect(0, 0, canvas.width, canvas.height);
  brush.globalCompositeOperation = 'destination-over';
  brush.drawImage(border.canvas, 0, 0, side, side);
}

export function showArt(image: Phaser.GameObjects.Image, name: string, size: number, style?: ArtStyle): void {
  image.setTexture(artTexture(name, size, style)).setDisplaySize(size, size);
}

export function artImage(scene: Phaser.Scene, name: string, size: number, style?: ArtStyle): Phaser.GameObjects.Image {
  return new Phaser.GameObjects.Image(scene, 0, 0, artTexture(name, size, style)).setDisplaySize(size, size);
}

/** Fills a rectangle with the art, cropping what does not fit. */
export function paintCover(brush: Brush, name: string, width: number, height: number): void {
  const picture = pictureOf(name);
  const scale = Math.max(width / picture.width, height / picture.height);
  const [across, down] = [picture.width * scale, picture.height * scale];
  brush.drawImage(picture, (width - across) / 2, (height - down) * 0.6, across, down);
}

/** Gives plain Phaser every picture as a texture under its own name. */
export function registerPlainTextures(): void {
  for (const [name, picture] of pictures) {
    if (!app.phaser.textures.exists(name)) app.phaser.textures.addImage(name, picture);
  }
}
