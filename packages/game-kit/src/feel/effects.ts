import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Words } from '../core/words.js';
import { artImage } from '../look/art.js';
import { fill, paintedTexture } from '../look/canvas.js';
import { darken, lighten, toTint } from '../look/color.js';
import { haloImage } from '../look/halo.js';
import { Lettering, measure, TEXT_SIZES } from '../look/lettering.js';
import type { Tone } from '../look/themes.js';
import { sound } from '../sound/audio.js';
import { Picture } from '../ui/picture.js';
import { Box } from '../ui/box.js';
import { backdropInk, Plate } from '../ui/plate.js';
import { spell, Text } from '../ui/text.js';
import { addContainer, ease, overshoot, type View } from '../ui/view.js';
import { clearestHeight } from './clearest-place.js';

export interface Point {
  x: number;
  y: number;
}

/** The name of a control or picture, or a game object of the stage. Left out, it is the control last tapped. */
export type Target = string | (Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform);

const MOST_AT_ONCE = 60;

/** The topmost object of that name. */
function findNamed(objects: Phaser.GameObjects.GameObject[], name: string): Exclude<Target, string> | undefined {
  for (const object of objects.toReversed()) {
    const found =
      object instanceof Phaser.GameObjects.Container ? findNamed(object.list, name) : object.name === name && object;
    if (found) return found as Exclude<Target, string>;
  }
  return undefined;
}

/** A screen's passing sights. They lie above everything, take no input and end by themselves. */
export class Effects {
  readonly layer: Phaser.GameObjects.Container;
  private sparks?: Phaser.GameObjects.Particles.ParticleEmitter;
  private readonly notices = new Map<string, Phaser.GameObjects.Container>();

  constructor(private readonly scene: Phaser.Scene) {
    this.layer = scene.add.container().setDepth(2).setData('overlay', true);
  }

  private locate(target?: Target): Point {
    const object = typeof target === 'string' ? findNamed(this.scene.children.list, target) : target;
    if (!object?.scene) return app.screen.lastTouch ?? { x: app.width / 2, y: app.height / 2 };
    const { tx, ty } = object.getWorldTransformMatrix();
    if (object.scene === this.scene) return { x: tx, y: ty };
    const { x, y, zoom, worldView } = object.scene.cameras.main;
    return { x: (x + (tx - worldView.x) * zoom) / app.zoom, y: (y + (ty - worldView.y) * zoom) / app.zoom };
  }

  /** Shows an object for `ms`, then destroys it. */
  private briefly(
    object: Phaser.GameObjects.GameObject,
    ms: number,
    step: (share: number) => void,
    done?: () => void,
  ): void {
    if (this.layer.length > MOST_AT_ONCE) return object.destroy();
    this.layer.add(object);
    ease(object, ms, step, () => {
      object.destroy();
      done?.();
    });
  }

  burst(target?: Target, count = 14): void {
    const { x, y } = this.locate(target);
    this.emitter().explode(count, x, y);
  }

  /** Paper that tumbles down the whole screen. */
  confetti({ pieces = 30, ms = 1700, behind = false } = {}): void {
    const { theme } = app;
    const colors = [theme.gold, theme.primary, theme.secondary, theme.good, '#ffffff'].map(toTint);
    const holder = new Phaser.GameObjects.Container(this.scene);
    const papers = Array.from({ length: pieces }, (_, at) =>
      new Phaser.GameObjects.Image(this.scene, 0, 0, '__WHITE').setTint(colors[at % colors.length]),
    );
    this.briefly(holder.add(papers), ms, (share) =>
      papers.forEach((paper, at) => {
        const [lead, turn] = [(at * 0.618) % 1, (share * ms) / 190 + at];
        paper
          .setPosition(
            (app.width * (at + 0.5)) / pieces + Math.sin(turn / 2) * 26,
            app.height * (lead * 0.9 - 0.5 + share * (0.9 + (at % 3) * 0.15)),
          )
          .setDisplaySize(24, 4 + 11 * Math.abs(Math.sin(turn)))
          .setRotation(turn / 3)
          .setAlpha(Math.min(1, (1 - share) * 5));
      }),
    );
    if (!behind) return;
    this.layer.remove(holder);
    holder.setDepth(-1);
  }

  private emitter(): Phaser.GameObjects.Particles.ParticleEmitter {
    const { theme } = app;
    const sparkle = new Path2D('M16 0q3 13 16 16-13 3-16 16-3-13-16-16 13-3 16-16z');
    this.sparks ??= this.scene.add
      .particles(
        0,
        0,
        paintedTexture('spark', 32, 32, (brush) => fill(brush, sparkle, '#fff'), 2),
        {
          emitting: false,
          lifespan: { min: 450, max: 900 },
          speed: { min: 120, max: 400 },
          gravityY: 420,
          scale: { start: 0.6, end: 0 },
          rotate: { min: 0, max: 90 },
          maxAliveParticles: 160,
          tint: [theme.gold, theme.gold, theme.primary, theme.secondary, '#ffffff'].map(toTint),
        },
      )
      .setDepth(3);
    return this.sparks;
  }

  float(content: Words | number, target?: Target, tone: Tone = 'gold'): void {
    const { x, y } = this.locate(target);
    const color = app.theme[tone];
    const type = { size: TEXT_SIZES.large, display: true, outline: darken(color, 0.6) };
    const words = spell(content);
    const text = Lettering.take(this.scene, words, type, lighten(color, 0.45)).breakInto([words]);
    const margin = measure(words, type) / 2 + 12;
    const [left, top] = [Phaser.Math.Clamp(x, margin, app.width - margin), Math.max(y, 130)];
    this.briefly(text, 850, (share) =>
      text.setPosition(left, top - 20 - 70 * Math.sqrt(share)).setAlpha(Math.min(1, 4 - share * 4)),
    );
  }

  fly(art: string, from: Point, to: Point, { size = 52, delayMs = 0, bow = 0, done = () => {} } = {}): void {
    const image = artImage(this.scene, art, size);
    const ms = 480 + delayMs;
    const step = (whole: number) => {
      const share = Math.max(0, (whole * ms - delayMs) / (ms - delayMs));
      const [along, arc] = [share * share, Math.sin(share * Math.PI)];
      image.setPosition(from.x + (to.x - from.x) * along + bow * arc, from.y + (to.y - from.y) * along + 36 * arc);
    };
    this.briefly(image, ms, step, done);
  }

  flyBetween(art: string, from: Target | undefined, to: Target): void {
    this.fly(art, this.locate(from), this.locate(to), { size: 72 });
  }

  /** Sends what a tap earned from that tap to its counter. */
  reward(art: string, amount: number, counter: Picture): void {
    const count = Math.min(6, Math.ceil(Math.sqrt(amount)));
    const done = () => {
      if (counter.image.scene) counter.pop();
    };
    for (let at = 0; at < count; at++) {
      const flight = { delayMs: at * 45, bow: (at % 2 ? 1 : -1) * (20 + at * 14), ...(at === 0 && { done }) };
      this.fly(art, this.locate(), this.locate(counter.image), flight);
    }
    sound('coin');
  }

  /** Sends an item that a tap used up to the control that was tapped. */
  carryOff(art: string, item: Target): void {
    if (app.screen.origin) this.fly(art, this.locate(item), app.screen.origin, { size: 76 });
  }

  toast(text: Words): void {
    const look = () => ({ kind: 'well', color: '#2a1b33', round: true }) as const;
    const ink = { color: '#ffffff', soft: '#ffffff' };
    const clearOfButtons = (width: number, height: number) => clearestHeight(width, height, app.height - 190);
    this.notice('toast', new Plate('row', new Text(text), { look, ink, padding: [32, 16] }), clearOfButtons, 1900);
  }

  celebrate(text: Words, art?: string): void {
    const picture = !!art && new Picture(art, { size: 'large' });
    const banner = new Box('column', [picture, new Text(text, { size: 'title' })], { gap: 0 });
    const holder = this.notice('celebration', banner, () => app.height * 0.42, 1500);
    const band = new Phaser.GameObjects.Rectangle(this.scene, 0, 0, app.width * 1.5, art ? 290 : 130, 0x120a1c, 0.88);
    holder.addAt(
      [
        band,
        haloImage(this.scene, 460)
          .setY(art ? -36 : 0)
          .setVisible(!!art),
      ],
      0,
    );
    this.confetti();
    sound('levelUp');
  }

  /** One of each kind at a time: a new one takes the place of the last. */
  private notice(
    kind: string,
    view: View,
    yFor: (width: number, height: number) => number,
    ms: number,
  ): Phaser.GameObjects.Container {
    this.notices.get(kind)?.destroy();
    const holder = addContainer(this.layer);
    this.notices.set(kind, holder);
    view.mount({ parent: holder, ink: { ...backdropInk(), scenic: true }, layer: this });
    const width = Math.min(view.widths()[1], 660);
    const height = view.heightAt(width);
    view.place(0, 0, width, height);
    holder.setPosition(app.width / 2, yFor(width, height));
    const step = (share: number) =>
      holder.setScale(0.7 + 0.3 * overshoot(Math.min(1, (share * ms) / 220))).setAlpha(Math.min(1, (1 - share) * 8));
    ease(holder, ms, step, () => holder.destroy());
    return holder;
  }

  shake(strength = 1): void {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    for (const scene of app.phaser.scene.getScenes().slice(1)) {
      const camera = scene.cameras.main;
      camera.shake(180, (0.006 * strength) / camera.zoom ** 2);
    }
  }
}
