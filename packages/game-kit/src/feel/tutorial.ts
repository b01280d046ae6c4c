import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Gesture, TutorialStep, Untyped } from '../core/rules.js';
import { artImage } from '../look/art.js';
import { Picture } from '../ui/picture.js';
import { backdropInk, Plate } from '../ui/plate.js';
import { Text } from '../ui/text.js';
import { addContainer, animate } from '../ui/view.js';
import { clearestPlace } from './clearest-place.js';

const HAND = 96;
const RETHINK_MS = 400;

/** Shows the tutorial's current step: its words, and a hand on the control to use. It never blocks other play. */
export class TutorialGuide {
  private shown?: { key: string; holder: Phaser.GameObjects.Container };
  private thoughtAtMs = -Infinity;

  constructor(private readonly guideArt?: string) {}

  clear(): void {
    this.shown?.holder.destroy();
    this.shown = undefined;
    this.thoughtAtMs = -Infinity;
  }

  refresh(nowMs: number, changed: boolean): void {
    const step = app.game.tutorialStep;
    if (!step) return this.clear();
    if (!changed && nowMs - this.thoughtAtMs < RETHINK_MS) return;
    const places = this.placesOf(step);
    const key = JSON.stringify([app.game.state.kit.tutorialStep, places, app.screen.hasDialog]);
    if (key !== this.shown?.key) {
      this.clear();
      const holder = addContainer(app.screen.effects.layer);
      this.shown = { key, holder };
      if (places.length > 0 || !app.screen.hasDialog) this.draw(holder, step, places);
    }
    this.thoughtAtMs = nowMs;
  }

  /** The bounds of the control to tap, or of the two to drag between. */
  private placesOf(step: TutorialStep<Untyped>): Phaser.Geom.Rectangle[] {
    const onShow = app.screen.controls.onShow();
    const zonesOf = (gesture: Gesture) =>
      ('tap' in gesture ? [gesture.tap] : 'drag' in gesture ? [gesture.drag, gesture.to] : []).map(
        (name) => onShow.find((control) => control.name === name)?.zone,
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
    return screen.withRoutes(game.possibleActions().filter(({ name }) => name === until))[0]?.via ?? [];
  }

  private draw(
    holder: Phaser.GameObjects.Container,
    step: TutorialStep<Untyped>,
    places: Phaser.Geom.Rectangle[],
  ): void {
    const guide = !!this.guideArt && new Picture(this.guideArt, { size: 'small' });
    const bubble = new Plate('row', [guide, new Text(step.text, { bold: true })], {
      look: () => ({ kind: 'well', color: '#fffdf4' }),
      ring: () => app.theme.gold,
      ink: { color: '#3d2a35', soft: '#3d2a35' },
      padding: [22, 14],
    });
    bubble.mount({ parent: holder, ink: backdropInk(), layer: this });
    const width = Math.min(bubble.widths()[1], 600);
    const height = bubble.heightAt(width);
    const { centerX, centerY } = bubblePlace(width, height, places);
    bubble.place(centerX, centerY, width, height);
    const [from, to = from] = places;
    if (!from || !to) return;

    const hand = artImage(holder.scene, 'kit:hand', HAND).setOrigin(0.38, 0.08);
    holder.add(hand);
    animate(hand, (ms) => {
      const along = Phaser.Math.SmoothStep(ms % 1400, 250, 1050);
      const bounce = from === to ? Math.abs(Math.sin(ms / 260)) * 16 : 0;
      hand.setPosition(
        from.centerX + (to.centerX - from.centerX) * along + 10,
        from.centerY + (to.centerY - from.centerY) * along + 6 + bounce,
      );
    });
  }
}

/** Where a bubble hides the least: never what it points at, few other controls, and otherwise close by. */
function bubblePlace(width: number, height: number, targets: Phaser.Geom.Rectangle[]): Phaser.Geom.Rectangle {
  const { centerX: x, centerY: y } = targets[0] ?? { centerX: app.width / 2, centerY: 0 };
  return clearestPlace(width, height, {
    near: { x, y },
    lefts: [x - width / 2, 24, app.width],
    spared: targets.map(
      (area) => new Phaser.Geom.Rectangle(area.x - 10, area.y - 10, area.width + 30, area.height + HAND * 0.7),
    ),
    cellWeight: targets.length > 0 ? 0.06 : 1,
  });
}
