import type Phaser from 'phaser';
import { centres, shareOut, sum, type Justify } from './flex.js';
import {
  addContainer,
  partsOf,
  View,
  type Child,
  type Part,
  type RouteSink,
  type Setting,
  type Sizing,
} from './view.js';

export interface BoxOptions extends Sizing {
  gap?: number;
  pad?: number;
  justify?: Justify;
}

/** A view made of other parts. */
export abstract class Group extends View {
  protected object!: Phaser.GameObjects.Container;
  protected readonly parts: Part[];
  /** The parts, where none of them comes and goes. Layout asks for them many times over. */
  private readonly plainViews?: View[];

  constructor(children: Child, sizing?: Sizing) {
    super(sizing);
    this.parts = partsOf(children);
    this.plainViews = this.parts.every((part) => part instanceof View) ? this.parts : undefined;
  }

  protected get children(): View[] {
    return this.plainViews ?? this.parts.flatMap((part) => part.views());
  }

  override get grow(): number {
    return Number(this.sizing.grow ?? (this.sizing.height === undefined && this.wantsAll));
  }

  private get wantsAll(): boolean {
    return (
      this.fills ||
      this.children.some((child) => (child instanceof Group ? child.wantsAll : child.fills) && child.grow > 0)
    );
  }

  mount(setting: Setting): void {
    this.object = addContainer(setting.parent);
    const inner = this.furnish({ ...setting, parent: this.object });
    for (const part of this.parts) part.mount(inner);
  }

  /** Adds what lies behind the parts, and gives the setting that they are mounted in. */
  protected furnish(setting: Setting): Setting {
    return setting;
  }

  override refresh(): void {
    for (const part of this.parts) part.refresh();
  }

  override routes(sink: RouteSink): void {
    for (const part of this.parts) part.routes(sink);
  }

  override destroy(): void {
    for (const part of this.parts) part.destroy();
    super.destroy();
  }
}

const GAP = 12;

/** A row or column. Contents that cannot fit are scaled down, so nothing ever overlaps or leaves the screen. */
export class Box extends Group {
  /** Stretching stops here. */
  mostWidth = Infinity;

  constructor(
    protected axis: 'row' | 'column',
    children: Child,
    private readonly options: BoxOptions = {},
  ) {
    super(children, options);
  }

  get isPlainRow(): boolean {
    return this.axis === 'row' && this.constructor === Box;
  }

  protected get padding(): [across: number, down: number] {
    return [this.options.pad ?? 0, this.options.pad ?? 0];
  }

  private gaps(children: View[]): number {
    return (this.options.gap ?? GAP) * Math.max(0, children.length - 1);
  }

  protected contentWidths(): [number, number] {
    const { children } = this;
    const widths = children.map((child) => child.widths());
    const total = (sizes: number[]) =>
      this.padding[0] * 2 + (this.axis === 'row' ? sum(sizes) + this.gaps(children) : Math.max(0, ...sizes));
    return [total(widths.map(([least]) => least)), total(widths.map(([, wanted]) => wanted))];
  }

  protected contentHeight(width: number): number {
    const { children } = this;
    const [across, down] = this.padding;
    if (this.axis === 'column') {
      return sum(children.map((child) => child.heightAt(width - across * 2))) + this.gaps(children) + down * 2;
    }
    const widths = this.shareWidth(children, width - across * 2);
    const scale = Math.min(1, width / (sum(widths) + this.gaps(children) + across * 2));
    return (Math.max(0, ...children.map((child, at) => child.heightAt(widths[at]!))) + down * 2) * (scale || 1);
  }

  private shareWidth(children: View[], room: number): number[] {
    const items = children.map((child) => {
      const [least, wanted] = child.widths();
      return { least, wanted, grow: child.sizing.width === undefined ? child.grow : 0 };
    });
    return shareOut(items, room - this.gaps(children));
  }

  place(x: number, y: number, givenWidth: number, givenHeight: number): void {
    const outerWidth = Math.min(givenWidth, this.sizing.width ?? this.mostWidth);
    const outerHeight = Math.min(givenHeight, this.sizing.height ?? Infinity);
    const fitScale = this.scaleToFit(outerWidth, outerHeight);
    this.object.setPosition(x, y).setScale(fitScale);
    const [width, height] = [outerWidth / fitScale, outerHeight / fitScale];
    this.resized(width, height);

    const { children } = this;
    const { gap = GAP, justify = 'center' } = this.options;
    const [across, down] = [width - this.padding[0] * 2, height - this.padding[1] * 2];
    if (this.axis === 'row') {
      const widths = this.shareWidth(children, across);
      centres(widths, across, gap, justify).forEach((centre, at) => children[at]!.place(centre, 0, widths[at]!, down));
    } else {
      const items = children.map((child) => {
        const least = child.heightAt(across);
        return { least, wanted: least, grow: child.sizing.height === undefined ? child.grow : 0 };
      });
      const heights = shareOut(items, down - this.gaps(children));
      centres(heights, down, gap, justify).forEach((centre, at) =>
        children[at]!.place(0, centre, across, heights[at]!),
      );
    }
  }

  private scaleToFit(width: number, height: number): number {
    const sure = this.axis === 'row' ? width / this.contentWidths()[0] : height / this.contentHeight(width);
    if (!(sure > 0 && sure < 0.999)) return 1;
    // A column that is scaled down has more width to wrap in, and may then fit at a larger scale.
    for (let scale = 0.95; this.axis === 'column' && scale > sure; scale -= 0.05) {
      if (this.contentHeight(width / scale) * scale <= height) return scale;
    }
    return sure;
  }

  protected resized(_width: number, _height: number): void {}
}

export interface GridOptions extends Sizing {
  /** As many as fit, unless set. */
  columns?: number;
  gap?: number;
}

/** Cells of equal width, in as many rows as it takes. A last row that is short is centred. */
export class Grid extends Group {
  constructor(
    children: Child,
    private readonly options: GridOptions = {},
  ) {
    super(children, options);
  }

  private get gap(): number {
    return this.options.gap ?? GAP;
  }

  private cellWidths(): [number, number] {
    const widths = this.children.map((child) => child.widths());
    return [Math.max(1, ...widths.map(([least]) => least)), Math.max(1, ...widths.map(([, wanted]) => wanted))];
  }

  protected contentWidths(): [number, number] {
    const [least, wanted] = this.cellWidths();
    const span = (cell: number, count: number) => Math.max(0, (cell + this.gap) * count - this.gap);
    const { columns } = this.options;
    return [span(least, columns ?? 1), span(wanted, columns ?? this.children.length)];
  }

  private arrange(width: number) {
    const { children, gap } = this;
    const [least, wanted] = this.cellWidths();
    const fitting = Math.floor((width + gap + 0.5) / (Math.max(least, Math.min(wanted, 200)) + gap));
    const columns = this.options.columns ?? Math.max(1, Math.min(fitting, children.length));
    const cell = (width - gap * (columns - 1)) / columns;
    const rows = Array.from({ length: Math.ceil(children.length / columns) }, (_, row) =>
      children.slice(row * columns, (row + 1) * columns),
    );
    const heights = rows.map((row) => Math.max(...row.map((child) => child.heightAt(cell))));
    return { rows, cell, heights, height: Math.max(0, sum(heights) + gap * (rows.length - 1)) };
  }

  protected contentHeight(width: number): number {
    return this.arrange(width).height;
  }

  place(x: number, y: number, width: number, room: number): void {
    const { rows, cell, heights: natural, height: needed } = this.arrange(width);
    const stretched = this.sizing.height ?? (this.sizing.grow ? Math.max(room, needed) : undefined);
    const height = stretched ?? needed;
    const heights = natural.map((own) => (stretched ? (stretched + this.gap) / rows.length - this.gap : own));
    this.object.setPosition(x, y).setScale(height > room ? room / height : 1);
    centres(heights, height, this.gap, 'center').forEach((rowCentre, at) => {
      const row = rows[at]!;
      const columnCentres = centres(
        row.map(() => cell),
        width,
        this.gap,
        'center',
      );
      row.forEach((child, column) => child.place(columnCentres[column]!, rowCentre, cell, heights[at]!));
    });
  }
}
