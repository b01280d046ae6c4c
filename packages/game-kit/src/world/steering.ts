import Phaser from 'phaser';
import type { Point } from '../systems/routes.js';
import { eachFrame } from './motion.js';

const STICK_RADIUS = 70;
const DEAD_ZONE = 12;
const KEYS = { left: ['LEFT', 'A'], right: ['RIGHT', 'D'], up: ['UP', 'W'], down: ['DOWN', 'S'] };

/**
 * Calls `steer` on each frame with where the player wants to go: a direction of length 1, or 0,0.
 * It hears the arrows, WASD, and a drag from anywhere on the stage, for which it shows a stick.
 */
export function steering(scene: Phaser.Scene, steer: (direction: Point) => void): void {
  const keysFor = (names: string[]) => names.flatMap((name) => scene.input.keyboard?.addKey(name) ?? []);
  const [left, right, up, down] = Object.values(KEYS).map(keysFor);
  const held = (keys: Phaser.Input.Keyboard.Key[] = []) => Number(keys.some((key) => key.isDown));

  const base = scene.add.circle(0, 0, STICK_RADIUS, 0xffffff, 0.12).setStrokeStyle(3, 0xffffff, 0.4).setDepth(100);
  const knob = scene.add.circle(0, 0, STICK_RADIUS * 0.42, 0xffffff, 0.5).setDepth(100);
  let finger: Phaser.Input.Pointer | undefined;
  scene.input.on(Phaser.Input.Events.POINTER_DOWN, (pointer: Phaser.Input.Pointer) => (finger ??= pointer));

  eachFrame(scene, () => {
    const direction = new Phaser.Math.Vector2(held(right) - held(left), held(down) - held(up));
    if (!finger?.isDown) finger = undefined;
    for (const part of [base, knob]) part.setVisible(finger !== undefined);
    if (finger) {
      const camera = scene.cameras.main;
      const start = camera.getWorldPoint(finger.downX, finger.downY);
      const pull = camera.getWorldPoint(finger.x, finger.y).subtract(start).limit(STICK_RADIUS);
      base.setPosition(start.x, start.y);
      knob.setPosition(start.x + pull.x, start.y + pull.y);
      if (pull.length() > DEAD_ZONE) direction.copy(pull);
    }
    const { x, y } = direction.normalize();
    steer({ x, y });
  });
}
