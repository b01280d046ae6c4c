import Phaser from 'phaser';
import { app } from '../app/app.js';
import { Surface } from '../look/surface.js';
import type { Control } from './control.js';

/** A screen's controls, and which of them a pointer or the keyboard is on. */
export class Controls {
  private readonly all = new Set<Control>();
  private readonly keysDown = new Set<string>();
  private pressed?: Control;
  private focus?: { control: Control; ring: Surface };

  constructor(scene: Phaser.Scene) {
    const { POINTER_UP, POINTER_UP_OUTSIDE } = Phaser.Input.Events;
    for (const event of [POINTER_UP, POINTER_UP_OUTSIDE]) scene.input.on(event, () => this.cancelPress());
    scene.input.keyboard?.on(Phaser.Input.Keyboard.Events.ANY_KEY_DOWN, (event: KeyboardEvent) => this.hearKey(event));
    scene.input.keyboard?.on(Phaser.Input.Keyboard.Events.ANY_KEY_UP, ({ code }: KeyboardEvent) =>
      this.keysDown.delete(code),
    );
    // The arrows and Space would scroll the page that frames the game.
    scene.input.keyboard?.addCapture('TAB,SPACE,UP,DOWN,LEFT,RIGHT');
    // A key that is let go in another window is never heard of again.
    const forgetKeys = () => this.keysDown.clear();
    scene.game.events.on(Phaser.Core.Events.BLUR, forgetKeys);
    scene.events.once(Phaser.Scenes.Events.SHUTDOWN, () => scene.game.events.off(Phaser.Core.Events.BLUR, forgetKeys));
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

  isHeld({ keys, zone, setting }: Control): boolean {
    if (setting.layer !== app.screen.topLayer) return false;
    const isOn = ({ isDown, x, y }: Phaser.Input.Pointer) =>
      isDown && zone.getBounds().contains(x / app.zoom, y / app.zoom);
    return keys.some((key) => this.keysDown.has(key)) || zone.scene.input.manager.pointers.some(isOn);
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
    this.keysDown.add(code);
    const controls = this.onShow();
    const focused = controls.find((control) => control === this.focus?.control);
    if (code === 'Tab') {
      const at = focused ? controls.indexOf(focused) + (shiftKey ? -1 : 1) : -Number(shiftKey);
      this.moveFocus(controls.at(at % controls.length));
    } else if (!repeat) {
      const target = (code === 'Enter' && focused) || controls.find((control) => control.keys.includes(code));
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
