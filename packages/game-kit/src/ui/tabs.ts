import { app } from '../app/app.js';

import { Box } from './box.js';
import { button } from './button.js';
import { Each } from './each.js';
import type { Content } from './text.js';
import { partsOf, type Child, type Live, type RouteSink } from './view.js';

export interface Tab {
  /** The name of its control. */
  name: string;
  label: Content;
  art?: string;
  /** A red dot, while there is something to do in it. */
  alert?: Live<boolean>;
  content: () => Child;
}

export class Tabs extends Box {
  override fills = true;

  constructor(private readonly tabs: readonly Tab[]) {
    // Remembered by the screen, so that the open tab outlasts a turn of the phone.
    const key = tabs.map(({ name }) => name).join();
    const open = () => app.screen.openTabs.get(key) ?? 0;
    const headings = tabs.map(({ name, label, art, alert }, at) =>
      button({
        name,
        label,
        art,
        alert,
        size: 'small',
        grow: true,
        tone: () => (open() === at ? 'secondary' : 'plain'),
        onTap: () => app.screen.openTabs.set(key, at),
      }),
    );
    const page = new Each(
      () => [open()],
      (at) => tabs[at]?.content(),
    );
    super('column', [new Box('row', headings), page], { justify: 'start' });
  }

  override routes(sink: RouteSink): void {
    for (const { name, content } of this.tabs) {
      sink([{ tap: name }]);
      for (const part of partsOf(content())) part.routes((via, intent) => sink([{ tap: name }, ...via], intent));
    }
  }
}
