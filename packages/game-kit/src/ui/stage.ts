import Phaser from 'phaser';
import { app } from '../app/app.js';
import { registerPlainTextures } from '../look/art.js';
import { Surface } from '../look/surface.js';
import { Box } from './box.js';
import { Control, routesOf, type Tappable } from './control.js';
import { addContainer, View, type Child, type RouteSink, type Setting } from './view.js';

export const STAGE_KEY = 'stage';

/** A named, tappable place in a stage whose camera stands still, in the stage's own units. */
export interface Spot extends Tappable {
  x: number;
  y: number;
  size: number;
}

export interface StageOptions {
  /** A plain Phaser scene, with no key of its own. */
  scene: new () => Phaser.Scene;
  /** The part of its world that must be in view, from 0,0. */
  width: number;
  height: number;
  spots?: readonly Spot[];
  /** Takes all its room and shows more of the world along the longer side: for a camera that follows. */
  fill?: boolean;
  /** A column of views that floats over its foot, such as the buttons for two thumbs. */
  over?: readonly Child[];
  /** A stage made with another key, such as the next level's number, starts its scene afresh. */
  key?: string | number;
}

/** A place in the layout through which a plain Phaser scene is seen. The scene is drawn beneath every other view. */
export class Stage extends View {
  override fills = true;
  protected object!: Phaser.GameObjects.Container;
  private frame!: Phaser.GameObjects.Zone;
  private rim?: Surface;
  private readonly over: View;

  constructor(readonly options: StageOptions) {
    super();
    this.over = new Box('column', options.over, { justify: 'end', pad: 14 });
    if (!options.fill) this.aspect = options.width / options.height;
  }

  mount(setting: Setting): void {
    const { width, height, spots = [] } = this.options;
    this.object = addContainer(setting.parent);
    this.frame = new Phaser.GameObjects.Zone(this.object.scene, 0, 0, width, height);
    this.object.add(this.frame);
    if (this.options.fill) this.rim = new Surface(this.object, { kind: 'rim', color: app.theme.edge });
    for (const spot of spots) {
      const control = new Control({ ...setting, parent: this.object }, spot);
      control.zone.setPosition(spot.x - width / 2, spot.y - height / 2);
      control.resize(spot.size, spot.size, 0);
    }
    this.over.mount(setting);
    registerPlainTextures();
    app.screen.stages.claim(this);
  }

  protected contentWidths(): [number, number] {
    return [200, this.options.width];
  }

  protected contentHeight(): number {
    return 200;
  }

  place(x: number, y: number, width: number, height: number): void {
    const scale = Math.min(width / this.options.width, height / this.options.height);
    this.object.setPosition(x, y).setScale(scale);
    if (this.options.fill) this.frame.setSize(width / scale, height / scale);
    this.rim?.resize(width / scale, height / scale);
    this.over.place(x, y, this.frame.width * scale, this.frame.height * scale);
  }

  override refresh(): void {
    this.over.refresh();
  }

  /** Called once the whole screen is laid out, when its place on the canvas is known. */
  aim(camera: Phaser.Cameras.Scene2D.Camera, first: boolean): void {
    const { x, y, width, height } = this.frame.getBounds();
    const pixels = (units: number) => Math.round(units * app.zoom);
    const centre = first
      ? { x: this.options.width / 2, y: this.options.height / 2 }
      : { x: camera.scrollX + camera.width / 2, y: camera.scrollY + camera.height / 2 };
    camera.setViewport(pixels(x), pixels(y), pixels(width), pixels(height));
    camera.setZoom(pixels(width) / this.frame.width).centerOn(centre.x, centre.y);
  }

  override routes(sink: RouteSink): void {
    for (const spot of this.options.spots ?? []) routesOf(spot, sink);
    this.over.routes(sink);
  }

  override destroy(): void {
    app.screen.stages.release(this);
    this.over.destroy();
    super.destroy();
  }
}

/** Keeps the stage's scene running while a view shows it, so that rebuilding the views does not restart the world. */
export class Stages {
  private stage?: Stage;
  private running?: { options: StageOptions; scene: Phaser.Scene };

  claim(stage: Stage): void {
    this.stage = stage;
  }

  release(stage: Stage): void {
    if (this.stage === stage) this.stage = undefined;
  }

  stop(): void {
    const { scene } = app.phaser;
    if (!this.running) return;
    // Removing a scene skips its shutdown event, on which its own clean-up waits.
    scene.stop(STAGE_KEY);
    scene.remove(STAGE_KEY);
    this.running = undefined;
  }

  /** Runs between frames, when Phaser adds and removes scenes at once. */
  sync(paused: boolean, moved: boolean): void {
    const [shown, wanted] = [this.running?.options, this.stage?.options];
    if (shown?.scene !== wanted?.scene || shown?.key !== wanted?.key) this.stop();
    if (!this.stage || !wanted) return;
    const { scene: scenes } = app.phaser;
    if (!this.running) {
      const scene = new wanted.scene();
      const { stage } = this;
      this.running = { options: wanted, scene };
      scene.sys.settings.key = STAGE_KEY;
      scenes.add(STAGE_KEY, scene, false);
      scenes.moveBelow(app.screen, scene);
      scene.sys.events.on(Phaser.Scenes.Events.START, () => (this.stage ?? stage).aim(scene.cameras.main, true));
      scenes.start(STAGE_KEY);
    } else if (moved) this.stage.aim(this.running.scene.cameras.main, false);

    const { sys } = this.running.scene;
    if (paused && sys.isActive()) sys.pause();
    else if (!paused && sys.isPaused()) sys.resume();
  }
}
