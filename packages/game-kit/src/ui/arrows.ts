import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Intent } from '../core/game.js';
import type { Direction } from '../systems/tiles.js';
import { Box } from './box.js';
import { button } from './button.js';
import type { Setting } from './view.js';

const SWIPE = 44;
const KEYS = {
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
};

/** One move at a time in four directions: by the buttons `up`, `down`, `left` and `right`, by keys, or by a swipe anywhere. */
export class Arrows extends Box {
  private start?: { x: number; y: number };

  constructor(intentFor: (direction: Direction) => Intent) {
    const arrow = (name: Direction) =>
      button({
        name,
        art: `kit:${name}`,
        key: KEYS[name],
        action: () => intentFor(name),
        tone: 'secondary',
        width: 112,
        price: false,
      });
    super(
      'column',
      [new Box('row', arrow('up')), new Box('row', [arrow('left'), arrow('down'), arrow('right')], { gap: 8 })],
      { gap: 8 },
    );
  }

  override mount(setting: Setting): void {
    super.mount(setting);
    const { POINTER_DOWN, POINTER_MOVE } = Phaser.Input.Events;
    app.screen.whileAlive(this.object, this.object.scene.input, {
      [POINTER_DOWN]: ({ x, y }: Phaser.Input.Pointer) =>
        (this.start = app.screen.topLayer === setting.layer ? { x, y } : undefined),
      [POINTER_MOVE]: (pointer: Phaser.Input.Pointer) => this.follow(pointer),
    });
  }

  private follow({ x, y, isDown }: Phaser.Input.Pointer): void {
    if (!this.start || !isDown) return;
    const [across, down] = [x - this.start.x, y - this.start.y];
    if (Math.hypot(across, down) / app.zoom < SWIPE) return;
    this.start = undefined;
    const direction = Math.abs(across) > Math.abs(down) ? (across > 0 ? 'right' : 'left') : down > 0 ? 'down' : 'up';
    const { controls } = app.screen;
    controls.cancelPress();
    controls
      .onShow()
      .find(({ name }) => name === direction)
      ?.tap();
  }
}
