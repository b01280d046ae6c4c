import Phaser from 'phaser';
import type { PossibleAction } from '../core/game.js';
import type { Gesture, Untyped } from '../core/rules.js';
import { Effects, type Point } from '../feel/effects.js';

import { Box } from '../ui/box.js';
import type { Control } from '../ui/control.js';
import { Controls } from '../ui/controls.js';
import { Dialog, type DialogOptions } from '../ui/dialog.js';
import { backdropInk } from '../ui/plate.js';
import { Stages } from '../ui/stage.js';
import { ease, type Child, type RouteSink, type View } from '../ui/view.js';
import { app } from './app.js';

interface Animation {
  owner: Phaser.GameObjects.GameObject;
  step: (elapsedMs: number) => boolean | void;
  elapsedMs: number;
}

/** The scene that shows one tree of views, with its dialogs and effects. Nothing in it outlasts it. */
export class Screen extends Phaser.Scene {
  controls!: Controls;
  effects!: Effects;
  readonly stages = new Stages();
  readonly animations = new Set<Animation>();
  readonly openTabs = new Map<string, number>();
  /** The height along the bottom that the views leave free for the tutorial's words. */
  footer = 0;
  needsLayout = false;
  needsRefresh = false;
  lastTouch?: Point;
  /** Where the tap that caused the pending refresh fell. Rewards fly from there. */
  origin?: Point;
  private view?: View;
  private viewLayer!: Phaser.GameObjects.Container;
  private dialogLayer!: Phaser.GameObjects.Container;
  private dialogs: Dialog[] = [];

  constructor(
    key: string,
    private readonly build: () => Child,
  ) {
    super(key);
  }

  create(): void {
    app.screen = this;
    this.controls = new Controls(this);
    this.effects = new Effects(this);
    this.viewLayer = this.add.container();
    this.dialogLayer = this.add.container().setDepth(1);
    this.rebuild();
    ease(this.viewLayer, 220, (share) => this.viewLayer.setAlpha(0.3 + 0.7 * share));

    this.events.once(Phaser.Scenes.Events.SHUTDOWN, () => {
      this.animations.clear();
      this.openTabs.clear();
      this.view = this.lastTouch = this.origin = undefined;
    });
  }

  /** Takes the views down. Phaser would destroy their objects, but not tell the views. */
  dismantle(): void {
    this.view?.destroy();
    this.view = undefined;
    for (const dialog of this.dialogs.splice(0)) dialog.destroy();
  }

  rebuild(keepDialogs = false): void {
    const reopened = keepDialogs ? this.dialogs.flatMap(({ remake }) => remake ?? []) : [];
    this.dismantle();
    this.cameras.main.setOrigin(0, 0).setZoom(app.zoom);
    for (const layer of [this.viewLayer, this.dialogLayer]) layer.setPosition(app.width / 2, app.height / 2);
    this.view = new Box('column', this.build());
    this.view.mount({ parent: this.viewLayer, ink: backdropInk(), layer: this });
    for (const remake of reopened) this.openDialog(remake(), remake);
    this.layOut();
  }

  refresh(): void {
    this.view?.refresh();
    for (const dialog of this.dialogs) dialog.refresh();
    this.needsRefresh = false;
    this.origin = undefined;
  }

  layOut(): void {
    this.needsLayout = false;
    for (const dialog of this.dialogs) dialog.layOut();
    this.view?.place(0, -this.footer / 2, app.width, app.height - this.footer);
  }

  override update(): void {
    // Phaser's smoothed delta would play everything in slow motion on a slow device.
    const deltaMs = this.game.loop.rawDelta;
    for (const animation of this.animations) {
      const ended = !animation.owner.scene || animation.step((animation.elapsedMs += deltaMs)) === false;
      if (ended) this.animations.delete(animation);
    }
  }

  touched(control: Control | undefined): void {
    const matrix = control?.zone.getWorldTransformMatrix();
    this.origin = this.lastTouch = matrix && { x: matrix.tx, y: matrix.ty };
    this.needsRefresh = true;
  }

  /** Subscribes to an emitter for as long as `owner` exists. */
  whileAlive(
    owner: Phaser.GameObjects.GameObject,
    emitter: Phaser.Events.EventEmitter,
    listeners: Record<string, (...args: Untyped[]) => void>,
  ): void {
    for (const [event, listener] of Object.entries(listeners)) {
      emitter.on(event, listener);
      owner.once(Phaser.GameObjects.Events.DESTROY, () => emitter.off(event, listener));
    }
  }

  get topLayer(): object {
    return this.dialogs.at(-1) ?? this;
  }

  get hasDialog(): boolean {
    return this.dialogs.length > 0;
  }

  get paused(): boolean {
    return this.dialogs.some((dialog) => dialog.options.pause);
  }

  openDialog(options: DialogOptions, remake?: () => DialogOptions): void {
    this.stack(new Dialog(this.dialogLayer, options, true, remake));
  }

  openPopup(options: DialogOptions): Dialog {
    return this.stack(new Dialog(this.dialogLayer, options, false));
  }

  private stack(dialog: Dialog): Dialog {
    this.dialogs = [...this.dialogs, dialog];
    dialog.layOut();
    this.needsRefresh = true;
    return dialog;
  }

  closeDialog(dialog = this.dialogs.findLast(({ closable }) => closable)): void {
    if (!dialog || !this.dialogs.includes(dialog)) return;
    this.dialogs = this.dialogs.filter((open) => open !== dialog);
    dialog.destroy();
    this.needsRefresh = true;
  }

  /** Every route from where the player now is, shortest first: within the top dialog, then by closing it. */
  private routes(sink: RouteSink): void {
    const closing: Gesture[] = [];
    for (const layer of [...this.dialogs.toReversed(), this.view]) {
      const prefix = [...closing];
      layer?.routes((via, intent) => sink(prefix.length > 0 ? [...prefix, ...via] : via, intent));
      if (layer instanceof Dialog && !layer.closable) return;
      closing.push({ tap: 'close' });
    }
  }

  routeTo(name: string): Gesture[] {
    let found: Gesture[] | undefined;
    this.routes((via) => {
      const last = via.at(-1)!;
      if ('tap' in last && last.tap === name) found ??= via;
    });
    return found ?? [];
  }

  /** The same actions, each with the gestures that perform it, where a control holds it. */
  withRoutes(actions: PossibleAction[]): PossibleAction[] {
    if (actions.length === 0) return actions;
    this.routes((via, intent) => {
      const match =
        intent && actions.find(({ name, argument }) => name === intent.name && sameJson(argument, intent.argument));
      if (match) match.via ??= via;
    });
    return actions;
  }
}

function sameJson(one: Untyped, other: Untyped): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other;
  for (const key in one) if (!sameJson(one[key], other[key])) return false;
  return Object.keys(one).length === Object.keys(other).length;
}
