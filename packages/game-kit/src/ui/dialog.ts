import Phaser from 'phaser';
import { app } from '../app/app.js';
import { mix, toTint } from '../look/color.js';
import { button } from './button.js';
import { alike, subjectOf } from './each.js';
import { List } from './list.js';
import { backdropInk, inkOn, panel, panelInk, Plate } from './plate.js';
import { Text, type Content } from './text.js';
import { Yielding } from './tight-boxes.js';
import { addContainer, ease, partsOf, type Child, type Part, type RouteSink, type View } from './view.js';

const WIDTH = 680;
const MOST_HEIGHT = 1120;
const MARGIN = 26;
const GAP = 10;

export interface DialogOptions {
  title: Content;
  /** A column, which scrolls if it is long. */
  content: readonly Child[];
  /** Stops the rules' clock while it is open. */
  pause?: boolean;
}

/** A panel over a dimmed screen. Only the topmost one takes input. */
export class Dialog {
  private readonly root: Phaser.GameObjects.Container;
  private readonly view: View;
  private readonly list: List;
  private readonly heading: View;
  private height = 0;

  constructor(
    parent: Phaser.GameObjects.Container,
    readonly options: DialogOptions,
    /** Whether the player may close it; otherwise the state does. */
    readonly closable: boolean,
    /** Makes it afresh, after the screen is rebuilt for a new size or language. */
    readonly remake?: () => DialogOptions,
  ) {
    const close = () => app.screen.closeDialog(this);
    this.root = addContainer(parent).setData('overlay', true);
    // The sky's own shade, since any other hue muddies some palette.
    const shade = toTint(mix(app.theme.skyTop, '#000000', 0.72));
    const scrim = new Phaser.GameObjects.Rectangle(parent.scene, 0, 0, app.width, app.height, shade, 0.55);
    this.root.add(scrim.setInteractive());
    scrim.on(Phaser.Input.Events.GAMEOBJECT_POINTER_DOWN, (_: unknown, x: number, y: number) => {
      const outside =
        Math.abs(x - app.width / 2) > WIDTH / 2 || Math.abs(y - (app.height - app.screen.footer) / 2) > this.height / 2;
      if (closable && outside) close();
    });

    const title = new Text(options.title, {
      size: 'title',
      wrap: false,
      grow: true,
      align: closable ? 'left' : 'center',
    });
    const cross =
      closable && button({ name: 'close', art: 'kit:close', tone: 'bad', size: 'small', key: 'Escape', onTap: close });
    const { finish, secondary, well } = app.theme;
    const band = finish === 'glossy';
    this.heading = new Plate('row', [new Yielding('row', title, { asks: 0, grow: true, pad: 10 }), cross], {
      look: () => ({ kind: 'well', color: band ? secondary : well }),
      ink: band ? inkOn(secondary) : panelInk(),
      padding: [12, 4],
    });
    this.list = new List(options.content, { gap: 16 });
    this.view = panel([this.heading, this.list], { gap: GAP, pad: MARGIN });
    const body = addContainer(this.root);
    this.view.mount({ parent: body, ink: backdropInk(), layer: this });
    ease(this.root, 130, (share) => this.root.setAlpha(0.4 + share * 0.6));
  }

  refresh(): void {
    this.view.refresh();
  }

  layOut(): void {
    const { footer } = app.screen;
    const inner = WIDTH - MARGIN * 2;
    const wanted = this.heading.heightAt(inner) + this.list.fullHeight(inner) + MARGIN * 2 + GAP;
    // It never shrinks while open, or its tabs and buttons would move from under the finger.
    this.height = Math.min(app.height - footer - 32, MOST_HEIGHT, Math.max(this.height, wanted));
    this.view.place(0, -footer / 2, WIDTH, this.height);
  }

  routes(sink: RouteSink): void {
    this.view.routes(sink);
  }

  destroy(): void {
    this.view.destroy();
    this.root.destroy();
  }
}

/** A dialog that is open exactly while the state says so: it comes back after a reload, and bots can answer it. */
export class Popup implements Part {
  private dialog?: Dialog;
  private subject: unknown;

  constructor(
    private readonly isOpen: () => unknown,
    private readonly make: () => DialogOptions,
  ) {}

  mount(): void {
    this.refresh();
  }

  refresh(): void {
    const subject = subjectOf(this.isOpen());
    if (!alike(subject, this.subject)) this.destroy();
    this.subject = subject;
    if (subject) this.dialog ??= app.screen.openPopup(this.make());
  }

  views(): View[] {
    return [];
  }

  routes(sink: RouteSink): void {
    if (this.isOpen() && !this.dialog) for (const part of partsOf(this.make().content)) part.routes(sink);
  }

  destroy(): void {
    if (this.dialog) app.screen.closeDialog(this.dialog);
    this.dialog = undefined;
  }
}
