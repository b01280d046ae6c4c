import Phaser from 'phaser';
import { app } from '../app/app.js';
import { toTint } from '../look/color.js';
import { Box, Group, type BoxOptions } from './box.js';
import { addContainer, animate, type Child, type Setting } from './view.js';

const DRAG_THRESHOLD = 14;
/** Keeps the shadows and rings of the contents inside the clip. */
const INSET = 8;
const LEAST_HEIGHT = 160;

/** A column that scrolls, by drag or wheel, when it is too long for its place. */
export class List extends Group {
  override fills = true;
  private viewport!: Phaser.GameObjects.Zone;
  private content!: Phaser.GameObjects.Container;
  private thumb!: Phaser.GameObjects.Rectangle;
  private nested = false;
  private offset = 0;
  private overflow = 0;

  constructor(children: readonly Child[], options: BoxOptions = {}) {
    super(new Box('column', children, { justify: 'start', gap: options.gap }), options);
  }

  protected override furnish(setting: Setting): Setting {
    // Inside another list, as in a dialog, it is a plain column and the outer one scrolls.
    this.nested = setting.scroller !== undefined;
    if (this.nested) return setting;
    const { parent } = setting;
    const { scene } = parent;
    this.viewport = new Phaser.GameObjects.Zone(scene, 0, 0);
    const clip = new Phaser.GameObjects.CustomContext(scene, 0, 0, [], (context) => {
      // Not `getBounds`, which overwrites the parent's matrix while the renderer is using it.
      const { tx, ty, a: scale } = this.viewport.getWorldTransformMatrix();
      const [width, height] = [this.viewport.width * scale, this.viewport.height * scale];
      const [x, y] = [tx - width / 2, ty - height / 2];
      context.setScissorEnable(true);
      context.setScissorBox(x * app.zoom, y * app.zoom, width * app.zoom, height * app.zoom);
    }).setData('clip', this.viewport);
    this.thumb = new Phaser.GameObjects.Rectangle(scene, 0, 0, 5, 5, toTint(app.theme.softText), 0.5);
    parent.add([this.viewport, clip, this.thumb]);
    this.content = addContainer(clip);
    this.listen(scene, setting.layer);
    return { ...setting, parent: this.content, scroller: this.viewport };
  }

  private listen(scene: Phaser.Scene, layer: object): void {
    const { POINTER_DOWN, POINTER_MOVE, POINTER_UP, POINTER_WHEEL } = Phaser.Input.Events;
    const isOver = ({ x, y }: Phaser.Input.Pointer) =>
      layer === app.screen.topLayer && this.viewport.getBounds().contains(x / app.zoom, y / app.zoom);
    let drag: { startY: number; lastY: number; speed: number; scrolling: boolean } | undefined;

    app.screen.whileAlive(this.viewport, scene.input, {
      [POINTER_DOWN]: (pointer: Phaser.Input.Pointer) => {
        const y = pointer.y / app.zoom;
        drag = this.overflow > 0 && isOver(pointer) ? { startY: y, lastY: y, speed: 0, scrolling: false } : undefined;
      },
      [POINTER_MOVE]: (pointer: Phaser.Input.Pointer) => {
        const y = pointer.y / app.zoom;
        if (!drag || !pointer.isDown) return;
        drag.scrolling ||= Math.abs(y - drag.startY) > DRAG_THRESHOLD;
        if (!drag.scrolling) return;
        app.screen.controls.cancelPress();
        drag.speed = drag.lastY - y;
        drag.lastY = y;
        this.scrollTo(this.offset + drag.speed);
      },
      [POINTER_UP]: () => {
        const [from, glide] = [this.offset, (drag?.speed ?? 0) * 12];
        drag = undefined;
        if (glide === 0) return;
        animate(this.viewport, (ms) => {
          if (!drag) this.scrollTo(from + glide * (1 - Math.exp(-ms / 160)));
          return !drag && ms < 600;
        });
      },
      [POINTER_WHEEL]: (pointer: Phaser.Input.Pointer) => {
        if (isOver(pointer)) this.scrollTo(this.offset + pointer.deltaY);
      },
    });
    this.viewport.on('reveal', (zone: Phaser.GameObjects.Zone) =>
      this.scrollTo(this.offset + zone.getBounds().centerY - this.viewport.getBounds().centerY),
    );
  }

  private scrollTo(offset: number): void {
    this.offset = Phaser.Math.Clamp(offset, 0, this.overflow);
    this.content.setY(-this.offset);
    const travel = this.viewport.height - this.thumb.displayHeight;
    this.thumb.setY(travel * (this.offset / (this.overflow || 1) - 0.5));
  }

  protected contentWidths(): [number, number] {
    return this.children[0]!.widths();
  }

  protected contentHeight(width: number): number {
    return this.nested ? this.children[0]!.heightAt(width) : Math.min(LEAST_HEIGHT, this.fullHeight(width));
  }

  fullHeight(width: number): number {
    return this.children[0]!.heightAt(width) + INSET * 2;
  }

  place(x: number, y: number, width: number, height: number): void {
    const full = Math.max(height, this.fullHeight(width));
    this.object.setPosition(x, y);
    if (this.nested) return this.children[0]!.place(0, 0, width, height);
    this.viewport.setSize(width + INSET * 2, height);
    this.children[0]!.place(0, (full - height) / 2, width, full - INSET * 2);
    this.overflow = full - height;
    this.thumb
      .setVisible(this.overflow > 1)
      .setX(width / 2 + INSET)
      .setDisplaySize(5, (height * height) / full);
    this.scrollTo(this.offset);
  }
}
