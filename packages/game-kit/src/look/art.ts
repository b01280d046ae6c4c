import Phaser from 'phaser';
import { app } from '../app/app.js';
import { paintedTexture, shadowed, type Brush } from './canvas.js';
import { ICONS, paintIcon } from './icons.js';

/** URLs by art name, and by font family. */
export interface Assets {
  art: Record<string, string>;
  fonts: Record<string, string>;
}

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

/** A square texture of the art with a soft shadow, painted near the size it is shown at so that it stays sharp. */
export function artTexture(name: string, size: number, ink = '#ffffff'): string {
  const side = Math.ceil(1.25 ** Math.ceil(Math.log(Math.max(size, 16)) / Math.log(1.25)));
  const icon = name.startsWith('kit:') ? ICONS[name.slice(4)] : undefined;
  if (icon) return paintedTexture(`${name}:${ink}`, side, side, (brush) => paintIcon(brush, icon, side, ink));

  const picture = pictureOf(name);
  return paintedTexture(`art:${name}`, side, side, (brush) => {
    const scale = (side * 0.92) / Math.max(picture.width, picture.height);
    const [width, height] = [picture.width * scale, picture.height * scale];
    brush.imageSmoothingQuality = 'high';
    brush.drawImage(picture, (side - width) / 2, (side - height) / 2 - side * 0.015, width, height);
    // Drawn again from its own pixels, since each shape of an SVG would cast a shadow of its own.
    brush.globalCompositeOperation = 'copy';
    shadowed(brush, 'rgba(40,12,40,0.42)', side * 0.025, side * 0.022, () =>
      brush.drawImage(brush.canvas, 0, 0, side, side),
    );
  });
}

export function showArt(image: Phaser.GameObjects.Image, name: string, size: number, ink?: string): void {
  image.setTexture(artTexture(name, size, ink)).setDisplaySize(size, size);
}

export function artImage(scene: Phaser.Scene, name: string, size: number, ink?: string): Phaser.GameObjects.Image {
  return new Phaser.GameObjects.Image(scene, 0, 0, artTexture(name, size, ink)).setDisplaySize(size, size);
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
