import type Phaser from 'phaser';
import { soundsStarted } from '../audio.js';
import { onGame } from '../engine.js';
import type { Hasher } from '../hash.js';
import { type AnyObject, type ShownObject, textOf, visibleScenes } from '../observe.js';
import { after } from '../patch.js';

/** What a player could see. `look` is the part that a mere hover often changes. */
export interface Digest {
  meaning: number;
  look: number;
}

type Detailed = AnyObject &
  Partial<Pick<Phaser.GameObjects.Shape, 'fillColor' | 'fillAlpha' | 'strokeColor' | 'isStroked'>> & {
    commandBuffer?: number[];
    style?: { color?: unknown; backgroundColor?: unknown };
    layer?: { data?: Phaser.Tilemaps.Tile[][] };
    alive?: unknown[];
    tilePositionX?: number;
    tilePositionY?: number;
    tint?: number;
  };

/** Painting into a canvas changes no property of any object, so the strokes themselves are counted. */
let paintStrokes = 0;

function hashObject(object: Detailed, meaning: Hasher, look: Hasher): void {
  const text = textOf(object);
  meaning.number(object.x).number(object.y).number(object.rotation).number(object.width).number(object.height);
  meaning
    .number(object.tilePositionX)
    .number(object.tilePositionY)
    .int(object.alive?.length ?? 0);
  look.number(object.scaleX).number(object.scaleY).number(object.alpha).int(Number(object.flipX));
  look
    .int(object.tintTopLeft ?? 0)
    .int(object.fillColor ?? 0)
    .number(object.fillAlpha);
  look.int(object.isStroked ? (object.strokeColor ?? 0) : -1);
  if (text !== undefined) {
    meaning.text(text);
    look.text(String(object.style?.color)).text(String(object.style?.backgroundColor));
  } else if (object.frame) {
    look.text(object.texture?.key ?? '').text(String(object.frame.name));
  }
  for (const command of object.commandBuffer ?? []) look.number(command > 0xffff ? command / 1024 : command);
  for (const row of object.layer?.data ?? []) for (const tile of row) meaning.int(tile?.index ?? 0);
}

export function hashShown(shown: ShownObject[], meaning: Hasher, look: Hasher): void {
  for (const { sys } of visibleScenes()) {
    meaning.text(sys.settings.key).int(sys.settings.status);
    for (const camera of sys.cameras.cameras) {
      meaning.number(camera.scrollX).number(camera.scrollY).number(camera.zoom);
      look.int(camera.backgroundColor.color32);
    }
  }
  for (const { object } of shown) hashObject(object as Detailed, meaning, look);
  look.int(paintStrokes).int(soundsStarted());
  // The canvas's own style changes with the cursor, which is not an effect on the game.
  for (const element of document.querySelectorAll('body *:not(canvas, script, style)')) {
    for (const { value } of element.attributes) look.text(value);
    if (element instanceof HTMLInputElement) look.text(element.value).int(Number(element.checked));
    for (const node of element.childNodes) meaning.text(node.nodeValue ?? '');
  }
}

export function installPaintCount(): void {
  const count = () => paintStrokes++;
  onGame(({ textures }) => {
    after(textures, 'createCanvas', (_self, _args, texture) => {
      if (texture)
        for (const method of ['fill', 'stroke', 'fillRect', 'clearRect', 'drawImage', 'putImageData'] as const)
          after(texture.context, method, count);
    });
    after(textures, 'addDynamicTexture', (_self, _args, texture) => {
      if (texture)
        for (const method of ['draw', 'stamp', 'erase', 'fill', 'clear'] as const) after(texture, method, count);
    });
  });
}
