import { Box, type BoxOptions } from './box.js';
import { sum } from './flex.js';
import type { Child, View } from './view.js';

/** A box that asks for no more than a set size, so that when it is overfull it alone is scaled down. */
export class Yielding extends Box {
  constructor(
    axis: 'row' | 'column',
    children: Child,
    private readonly yielding: BoxOptions & { asks: number },
  ) {
    super(axis, children, yielding);
  }

  override widths(): [number, number] {
    const [least, wanted] = super.widths();
    return [this.axis === 'row' ? Math.min(least, this.yielding.asks) : least, wanted];
  }

  override heightAt(width: number): number {
    return Math.min(super.heightAt(width), this.axis === 'column' ? this.yielding.asks : Infinity);
  }
}

const GAP = 10;
const LEAST_READABLE = 210;

/** Words with a control beside them, or under them where it would squeeze them into a ribbon. */
export class Folding extends Box {
  constructor(words: View, control: Child) {
    super('row', [words, control], { grow: true, gap: GAP });
  }

  private fold(width: number): void {
    const [words, control] = this.children.map((child) => child.widths()[1]);
    this.axis = width - (control ?? 0) < Math.min(words!, LEAST_READABLE) ? 'column' : 'row';
  }

  override widths(): [number, number] {
    const widths = this.children.map((child) => child.widths());
    return [Math.max(...widths.map(([least]) => least)), sum(widths.map(([, wanted]) => wanted)) + GAP];
  }

  protected override contentHeight(width: number): number {
    this.fold(width);
    return super.contentHeight(width);
  }

  override place(x: number, y: number, width: number, height: number): void {
    this.fold(width);
    super.place(x, y, width, height);
  }
}
