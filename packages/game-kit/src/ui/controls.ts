import Phaser from 'phaser';
import { app } from '../app/app.js';
import { Surface } from '../look/surface.js';
import type { Control } from './control.js';

/** A screen's controls, and which of them a pointer or the keyboard is on. */
export class Controls {
  private readonly all = new Set<Control>();
  private pressed?: Control;
  private focus?: { control: Control; ring: Surface };

  constructor(scene: Phaser.Scene) {
    const { POINTER_UP, POINTER_UP_OUTSIDE } = Phaser.Input.Events;
    for (const event of [POINTER_UP, POINTER_UP_OUTSIDE]) scene.input.on(event, () => this.cancelPress());
    scene.input.keyboard?.on(Phaser.Input.Keyboard.Events.ANY_KEY_DOWN, (event: KeyboardEvent) => this.hearKey(event));
    scene.input.keyboard?.addCapture('TAB');
  }

  add(control: Control): void {
    this.all.add(control);
  }

  remove(control: Control): void {
    this.all.delete(control);
    if (this.pressed === control) this.pressed = undefined;
    if (this.focus?.control === control) this.focus = undefined;
  }

  /** Those that a player can reach: an open dialog shuts out all the others. */
  onShow(): Control[] {
    return [...this.all].filter((control) => control.setting.layer === app.screen.topLayer);
  }

  press(control: Control): void {
    this.cancelPress();
    this.moveFocus(undefined);
    this.pressed = control;
    control.showPressed(true);
  }

  releaseOver(control: Control): void {
    const tapped = this.pressed === control;
    this.cancelPress();
    if (tapped) control.tap();
  }

  /** A press that became a drag or a scroll is no longer a tap. */
  cancelPress(): void {
    this.pressed?.showPressed(false);
    this.pressed = undefined;
  }

  private hearKey({ code, shiftKey, repeat }: KeyboardEvent): void {
    const controls = this.onShow();
    const focused = controls.find((control) => control === this.focus?.control);
    if (code === 'Tab') {
      const at = focused ? controls.indexOf(focused) + (shiftKey ? -1 : 1) : -Number(shiftKey);
      this.moveFocus(controls.at(at % controls.length));
    } else if (!repeat) {
      const target = (code === 'Enter' && focused) || controls.find((control) => control.options.key === code);
      target?.tap();
    }
  }

  private moveFocus(control: Control | undefined): void {
    this.focus?.ring.object.destroy();
    this.focus = control && {
      control,
      ring: new Surface(control.setting.parent, { kind: 'ring', color: app.theme.secondary }),
    };
    if (!control) return;
    const { zone, setting } = control;
    this.focus!.ring.resize(zone.width, zone.height);
    this.focus!.ring.object.setPosition(zone.x, zone.y);
    setting.scroller?.emit('reveal', zone);
  }
}
