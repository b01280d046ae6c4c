import { app } from '../app/app.js';
import { partsOf, type Child, type Part, type RouteSink, type Setting, type View } from './view.js';

interface Entry<Item> {
  item: Item;
  parts: Part[];
}

/** Parts that come and go with a list in the state. They take their places in the row, column or grid around them. */
export class Each<Item> implements Part {
  private entries: Entry<Item>[] = [];
  private setting?: Setting;
  private settled = false;

  constructor(
    private readonly items: () => readonly Item[],
    private readonly make: (item: Item, index: number) => Child,
  ) {}

  mount(setting: Setting): void {
    this.setting = setting;
    this.refresh();
  }

  refresh(): void {
    const items = this.items();
    const kept = items.map((item, at) => this.entries[at] !== undefined && alike(this.entries[at].item, item));
    const gone = this.entries.filter((_, at) => !kept[at]);
    // Before anything is refreshed: the parts of a vanished item may read state that has gone with it.
    for (const entry of gone) for (const part of entry.parts) part.destroy();
    if (gone.length > 0 || items.length !== this.entries.length) app.screen.needsLayout = true;

    const before = this.entries;
    this.entries = items.map((item, at) => {
      const entry = kept[at] ? this.entries[at]! : { item, parts: partsOf(this.make(item, at)) };
      for (const part of entry.parts) {
        if (kept[at]) part.refresh();
        else part.mount(this.settingFor(item, this.setting!));
      }
      if (!kept[at] && this.settled && !before.some((old) => alike(old.item, item))) this.welcome(entry.parts);
      return entry;
    });
    this.settled = true;
  }

  protected welcome(_parts: Part[]): void {}

  protected settingFor(_item: Item, setting: Setting): Setting {
    return setting;
  }

  views(): View[] {
    return this.entries.flatMap((entry) => entry.parts.flatMap((part) => part.views()));
  }

  routes(sink: RouteSink): void {
    this.items().forEach((item, at) => {
      const entry = this.entries[at];
      for (const part of entry && alike(entry.item, item) ? entry.parts : partsOf(this.make(item, at)))
        part.routes(sink);
    });
  }

  destroy(): void {
    for (const entry of this.entries.splice(0)) for (const part of entry.parts) part.destroy();
  }
}

/** The same, with newcomers fading in. */
export class Arrivals<Item> extends Each<Item> {
  protected override welcome(parts: Part[]): void {
    for (const view of parts.flatMap((part) => part.views())) view.fadeIn();
  }
}

/** A list that is computed afresh each time gives equal copies. Rebuilding those would drop a press halfway. */
export const alike = (one: unknown, other: unknown) => one === other || JSON.stringify(one) === JSON.stringify(other);

/** What a condition's views depend on: which thing it names, if it names one, and otherwise only whether it holds. */
export const subjectOf = (value: unknown) => (value && typeof value !== 'number' ? value : !!value);
