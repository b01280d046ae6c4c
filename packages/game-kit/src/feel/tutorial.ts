import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Gesture, TutorialStep, Untyped } from '../core/rules.js';
import { artImage } from '../look/art.js';
import { Picture } from '../ui/picture.js';
import { backdropInk, Plate } from '../ui/plate.js';
import { Text } from '../ui/text.js';
import { Yielding } from '../ui/tight-boxes.js';
import { addContainer, animate, ease, overshoot } from '../ui/view.js';

const HAND = 84;
const STRIP = { tall: 92, wide: 62, margin: 8 };
const RETHINK_MS = 400;

/** Shows the tutorial's current step: its words under the game, and a hand on the control to use. It blocks nothing. */
export class TutorialGuide {
  private readonly shown = new Map<string, { key: string; holder: Phaser.GameObjects.Container }>();
  private thoughtAtMs = -Infinity;

  constructor(private readonly guideArt?: string) {}

  clear(): void {
    for (const { holder } of this.shown.values()) holder.destroy();
    this.shown.clear();
    this.thoughtAtMs = -Infinity;
  }

  /** The words have a strip of their own, since a full screen has no place where they would hide nothing. */
  makeRoom(): void {
    const { screen } = app;
    const footer = app.game.tutorialStep ? STRIP[app.wide ? 'wide' : 'tall'] : 0;
    screen.needsLayout ||= footer !== screen.footer;
    screen.footer = footer;
  }

  refresh(nowMs: number, changed: boolean): void {
    const step = app.game.tutorialStep;
    if (!step) return this.clear();
    if (!changed && nowMs - this.thoughtAtMs < RETHINK_MS) return;
    const places = this.placesOf(step);
    this.keep('words', app.game.state.kit.tutorialStep, (holder) => this.drawWords(holder, step));
    this.keep('hand', places, (holder) => drawHand(holder, places));
    this.thoughtAtMs = nowMs;
  }

  /** Draws a part again only when what it shows has changed. */
  private keep(part: string, subject: unknown, draw: (holder: Phaser.GameObjects.Container) => void): void {
    const [key, shown] = [JSON.stringify(subject), this.shown.get(part)];
    if (key === shown?.key) return;
    shown?.holder.destroy();
    const holder = addContainer(app.screen.effects.layer);
    this.shown.set(part, { key, holder });
    draw(holder);
  }

  /** The bounds of the control to tap, or of the two to drag between. */
  private placesOf(step: TutorialStep<Untyped>): Phaser.Geom.Rectangle[] {
    const onShow = app.screen.controls.onShow();
    const zonesOf = (gesture: Gesture) =>
      ('tap' in gesture ? [gesture.tap] : 'drag' in gesture ? [gesture.drag, gesture.to] : []).map(
        (name) => onShow.find((control) => control.name === name && control.enabled)?.zone,
      );
    const gestures = this.gesturesOf(step);
    // A player who has opened some other dialog is left in peace there.
    if (gestures.some((gesture) => 'tap' in gesture && gesture.tap === 'close')) return [];
    const zones = gestures.map(zonesOf).findLast((found) => found.every(Boolean));
    return zones?.map((zone) => zone!.getBounds()) ?? [];
  }

  private gesturesOf({ point, to, until }: TutorialStep<Untyped>): Gesture[] {
    const { game, screen } = app;
    const [from, onto] = [point, to].map((name) => (typeof name === 'function' ? name(game.state) : name));
    if (from) return onto ? [{ drag: from, to: onto }] : screen.routeTo(from);
    return typeof until === 'string' ? (screen.withRoutes(game.possibleActions(until))[0]?.via ?? []) : [];
  }

  private drawWords(holder: Phaser.GameObjects.Container, { text }: TutorialStep<Untyped>): void {
    const height = app.screen.footer - STRIP.margin;
    const guide = !!this.guideArt && new Picture(this.guideArt, { size: Math.min(64, height - 8), bob: true });
    const words = new Yielding('column', new Text(text, { bold: true, align: 'left' }), { asks: height - 8 });
    const bubble = new Plate('row', [guide, words], {
      look: () => ({ kind: 'well', color: '#fffdf4' }),
      ring: () => ({ kind: 'ring', color: app.theme.gold }),
      ink: { color: '#3d2a35', soft: '#3d2a35' },
      padding: [22, 4],
    });
    bubble.mount({ parent: holder, ink: backdropInk(), layer: this });
    bubble.place(0, 0, Math.min(bubble.widths()[1], app.width - 28), height);
    holder.setPosition(app.width / 2, app.height - STRIP.margin - height / 2);
    ease(holder, 260, (share) => holder.setScale(0.8 + 0.2 * overshoot(share)));
  }
}

function drawHand(holder: Phaser.GameObjects.Container, [from, to = from]: Phaser.Geom.Rectangle[]): void {
  if (!from || !to) return;
  const hand = artImage(holder.scene, 'kit:hand', HAND).setOrigin(0.38, 0.08);
  holder.add(hand);
  // Off the middle, where it would hide the picture or the label that it points at.
  const tipOf = ({ x, y, width, height }: Phaser.Geom.Rectangle) => ({ x: x + width * 0.74, y: y + height * 0.58 });
  const [start, end] = [tipOf(from), tipOf(to)];
  animate(hand, (ms) => {
    const along = Phaser.Math.SmoothStep(ms % 1400, 250, 1050);
    const bounce = from === to ? Math.abs(Math.sin(ms / 260)) * 14 : 0;
    hand.setPosition(start.x + (end.x - start.x) * along, start.y + (end.y - start.y) * along + bounce);
  });
}
