import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Intent } from '../core/game.js';
import { sound } from '../sound/audio.js';
import type { DialogOptions } from './dialog.js';
import { Hold } from './hold.js';
import { now, partsOf, type Live, type RouteSink, type Setting } from './view.js';

/** 44 CSS pixels on a phone 390 wide. A smaller control still takes taps this far round it. */
const LEAST_TAP = 82;

export interface Tappable {
  /** What a play spec calls it. */
  name: string;
  /** The rule that a tap performs. The control is enabled exactly when the rules allow it. */
  action?: Live<Intent | undefined>;
  /** The dialog that a tap opens. */
  opens?: () => DialogOptions;
  /** Runs after a tap that was allowed. */
  onTap?: () => void;
  enabled?: Live<boolean>;
  /** The `KeyboardEvent.code`s that tap it, such as `Space` or `Digit1`. */
  key?: string | readonly string[];
  /** Makes it a control to hold: `action` runs as it goes down and every 80 ms after, and this as it is let go. */
  release?: Live<Intent | undefined>;
}

export function isEnabled({ action, enabled = true }: Tappable): boolean {
  if (!now(enabled)) return false;
  if (!action) return true;
  const intent = now(action);
  return intent !== undefined && app.game.allows(intent);
}

export function routesOf({ name, action, opens, enabled = true }: Tappable, sink: RouteSink): void {
  if (!now(enabled)) return;
  sink([{ tap: name }], now(action));
  for (const part of partsOf(opens?.().content)) part.routes((via, intent) => sink([{ tap: name }, ...via], intent));
}

/** The named, tappable part of a view. */
export class Control {
  readonly zone: Phaser.GameObjects.Zone;
  readonly keys: readonly string[];
  private readonly hold?: Hold;

  constructor(
    readonly setting: Setting,
    readonly options: Tappable,
    private readonly react: { press?(down: boolean): void; refuse?(): void; isCell?: boolean } = {},
  ) {
    const { screen } = app;
    const { parent, scroller } = setting;
    this.zone = new Phaser.GameObjects.Zone(parent.scene, 0, 0, LEAST_TAP, LEAST_TAP).setName(options.name);
    parent.add(this.zone);
    this.zone.setInteractive({
      useHandCursor: !react.isCell,
      hitArea: new Phaser.Geom.Rectangle(0, 0, LEAST_TAP, LEAST_TAP),
      hitAreaCallback: (area: Phaser.Geom.Rectangle, x: number, y: number) => {
        if (!area.contains(x, y)) return false;
        if (!scroller) return true;
        const point = this.zone.getWorldTransformMatrix().transformPoint(x - area.centerX, y - area.centerY);
        return scroller.getBounds().contains(point.x, point.y);
      },
    });
    this.keys = [options.key ?? []].flat();
    this.hold = options.release && new Hold(this);
    this.zone.on(Phaser.Input.Events.GAMEOBJECT_POINTER_DOWN, () =>
      this.hold ? this.hold.begin() : screen.controls.press(this),
    );
    this.zone.on(Phaser.Input.Events.GAMEOBJECT_POINTER_UP, () => screen.controls.releaseOver(this));
    screen.controls.add(this);
    this.zone.once(Phaser.GameObjects.Events.DESTROY, () => screen.controls.remove(this));
  }

  get name(): string {
    return this.options.name;
  }

  get isCell(): boolean {
    return !!this.react.isCell;
  }

  get enabled(): boolean {
    return isEnabled(this.options);
  }

  resize(width: number, height: number, least = LEAST_TAP): void {
    const [across, down] = [Math.max(width, least), Math.max(height, least)];
    this.zone.setSize(across, down, false);
    (this.zone.input!.hitArea as Phaser.Geom.Rectangle).setSize(across, down);
  }

  showPressed(down: boolean): void {
    this.react.press?.(down);
  }

  tap(): void {
    if (this.hold) return this.hold.begin();
    const { action, opens, onTap } = this.options;
    const intent = now(action);
    if (!this.enabled) {
      this.refuse(intent);
      return;
    }
    app.screen.touched(this);
    sound(intent && Object.keys(app.game.costOf(intent)).length > 0 ? 'buy' : 'tap');
    if (intent) app.game.perform(intent);
    if (opens) app.screen.openDialog(opens(), opens);
    onTap?.();
  }

  refuse(intent?: Intent): void {
    const reason = intent && app.game.refusal(intent);
    if (reason) app.screen.effects.toast(reason);
    sound('error');
    this.react.refuse?.();
  }
}
