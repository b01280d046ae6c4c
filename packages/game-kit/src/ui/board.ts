import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Intent } from '../core/game.js';
import { sound } from '../sound/audio.js';
import { BoardCell, type ItemLook } from './board-cell.js';
import { Surface } from '../look/surface.js';
import { Control } from './control.js';
import { addContainer, View, type RouteSink, type Setting } from './view.js';

const FRAME = 16;
const DRAG_THRESHOLD = 12;

export interface BoardOptions {
  /** Its cells are the controls `cell-0`, `cell-1` and so on, row by row. */
  name?: string;
  columns: number;
  /** The id of the item in each cell, or null. */
  cells: () => readonly (string | null)[];
  /** The item's id names its art unless this says otherwise. */
  look?: (item: string, cell: number) => ItemLook;
  /** What tapping a cell does, besides selecting it. */
  tap?: (cell: number) => Intent | undefined;
  /** What dragging an item onto another cell does. Tapping two equal items in turn does the same. */
  drop?: (from: number, to: number) => Intent | undefined;
  /** What dragging an item onto another control does, by that control's name. */
  dropOn?: Record<string, (cell: number) => Intent | undefined>;
}

/** A grid of items to tap, drag and merge. It animates whatever the rules change. */
export class Board extends View {
  override fills = true;
  protected object!: Phaser.GameObjects.Container;
  private frame!: Surface;
  private ring!: Surface;
  private cells: BoardCell[] = [];
  private controls: Control[] = [];
  private selection?: number;
  private drag?: { from: number; pointer: Phaser.Input.Pointer; x: number; y: number; held?: Phaser.GameObjects.Image };
  private readonly rows: number;

  constructor(private readonly options: BoardOptions) {
    super();
    this.rows = Math.ceil(options.cells().length / options.columns);
    this.aspect = options.columns / this.rows;
  }

  /** The cell last tapped or dropped on, while it holds an item. */
  get selected(): number | undefined {
    return this.selection !== undefined && this.options.cells()[this.selection] ? this.selection : undefined;
  }

  private nameOf(cell: number): string {
    return `${this.options.name ?? 'cell'}-${cell}`;
  }

  mount(setting: Setting): void {
    const { columns, cells } = this.options;
    const parent = (this.object = addContainer(setting.parent));
    this.frame = new Surface(parent, { kind: 'panel', color: app.theme.panel });
    const layers = { tiles: addContainer(parent), items: addContainer(parent), marks: addContainer(parent) };
    this.ring = new Surface(layers.marks, { kind: 'ring', color: app.theme.secondary });
    this.cells = cells().map((_, at) => new BoardCell(layers, (Math.floor(at / columns) + (at % columns)) % 2 === 1));
    this.controls = this.cells.map((_, at) => {
      const press = (down: boolean) => down && this.pickUp(at);
      return new Control(
        { ...setting, parent },
        { name: this.nameOf(at), onTap: () => this.tap(at) },
        { press, isCell: true },
      );
    });
    const { POINTER_MOVE, POINTER_UP, POINTER_UP_OUTSIDE } = Phaser.Input.Events;
    app.screen.whileAlive(parent, parent.scene.input, {
      [POINTER_MOVE]: (pointer: Phaser.Input.Pointer) => this.carry(pointer),
      [POINTER_UP]: (pointer: Phaser.Input.Pointer) => this.putDown(pointer),
      [POINTER_UP_OUTSIDE]: (pointer: Phaser.Input.Pointer) => this.putDown(pointer),
    });
    this.refresh();
  }

  override refresh(): void {
    const { cells, look } = this.options;
    const items = cells();
    const lifted = this.drag?.held && this.drag.from;
    this.cells.forEach((cell, at) => {
      const item = items[at];
      const matches = lifted !== undefined && at !== lifted && item === items[lifted];
      cell.show(item ? { art: item, ...look?.(item, at) } : undefined, at === lifted, matches);
    });
    const selected = this.cells[this.selected ?? -1];
    this.ring.object.setVisible(!!selected).setPosition(selected?.x, selected?.y);
  }

  private tap(cell: number): void {
    const { cells, tap, drop } = this.options;
    const { selected } = this;
    this.selection = cell;
    const pairs = selected !== undefined && selected !== cell && cells()[selected] === cells()[cell];
    this.attempt(tap?.(cell) ?? (pairs ? drop?.(selected, cell) : undefined), cell);
  }

  private attempt(intent: Intent | undefined, cell: number): boolean {
    const done = !!intent && app.game.perform(intent);
    if (intent && !done) this.controls[cell]!.refuse(intent);
    return done;
  }

  private pickUp(from: number): void {
    const pointer = this.object.scene.input.activePointer;
    const { cells, drop, dropOn } = this.options;
    if (cells()[from] && (drop ?? dropOn)) this.drag ??= { from, pointer, x: pointer.x, y: pointer.y };
  }

  private carry(pointer: Phaser.Input.Pointer): void {
    const { drag } = this;
    if (drag?.pointer !== pointer) return;
    if (!drag.held && Math.hypot(pointer.x - drag.x, pointer.y - drag.y) / app.zoom > DRAG_THRESHOLD) {
      drag.held = this.cells[drag.from]!.lift();
      this.refresh();
    }
    drag.held?.setPosition(pointer.x / app.zoom, pointer.y / app.zoom);
  }

  private putDown(pointer: Phaser.Input.Pointer): void {
    const { drag } = this;
    if (drag?.pointer !== pointer) return;
    this.drag = undefined;
    if (!drag.held) return;
    drag.held.destroy();
    const { cells, drop, dropOn = {} } = this.options;
    const target = app.screen.controls
      .onShow()
      .findLast(({ zone }) => zone.getBounds().contains(pointer.x / app.zoom, pointer.y / app.zoom));
    const to = this.controls.findIndex((control) => control === target);
    const item = cells()[drag.from];
    app.screen.touched(target);
    if (!target || !item || to === drag.from) return;
    if (to < 0) {
      if (this.attempt(dropOn[target.name]?.(drag.from), drag.from)) sound('whoosh');
    } else if (this.attempt(drop?.(drag.from, to), drag.from)) this.selection = to;
  }

  override routes(sink: RouteSink): void {
    const { cells, tap, drop, dropOn = {} } = this.options;
    const items = cells();
    items.forEach((item, from) => {
      const name = this.nameOf(from);
      sink([{ tap: name }], tap?.(from));
      if (!item) return;
      for (const [to, intentFor] of Object.entries(dropOn)) sink([{ drag: name, to }], intentFor(from));
      if (drop) items.forEach((_, to) => to !== from && sink([{ drag: name, to: this.nameOf(to) }], drop(from, to)));
    });
  }

  protected contentWidths(): [number, number] {
    return [this.options.columns * 60 + FRAME * 2, this.options.columns * 110 + FRAME * 2];
  }

  protected contentHeight(width: number): number {
    return this.rows * Math.min(82, (width - FRAME * 2) / this.options.columns) + FRAME * 2;
  }

  place(x: number, y: number, width: number, height: number): void {
    const { columns } = this.options;
    const [across, down] = [(width - FRAME * 2) / columns, (height - FRAME * 2 - 4) / this.rows];
    // Cells may be a little oblong, so that the board lines up with what is above and below it.
    const cellWidth = Math.floor(Math.min(across, down * 1.25, 170));
    const cellHeight = Math.floor(Math.min(down, cellWidth * 1.12));
    this.object.setPosition(x, y);
    this.frame.resize(cellWidth * columns + FRAME * 2, cellHeight * this.rows + FRAME * 2 + 4);
    this.ring.resize(cellWidth - 4, cellHeight - 4);
    this.cells.forEach((cell, at) => {
      const left = ((at % columns) - (columns - 1) / 2) * cellWidth;
      const top = (Math.floor(at / columns) - (this.rows - 1) / 2) * cellHeight - 2;
      cell.place(left, top, cellWidth, cellHeight);
      this.controls[at]!.zone.setPosition(left, top);
      this.controls[at]!.resize(cellWidth, cellHeight, 0);
    });
    const selected = this.cells[this.selected ?? -1];
    this.ring.object.setPosition(selected?.x, selected?.y);
  }

  override destroy(): void {
    this.drag?.held?.destroy();
    super.destroy();
  }
}
