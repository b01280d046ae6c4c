import type { Intent } from '../core/game.js';
import { isLevelOpen, type LevelRecord } from '../systems/records.js';
import { app } from '../app/app.js';
import { Box, Grid } from './box.js';
import { Each } from './each.js';
import { List } from './list.js';
import { Picture } from './picture.js';
import { stars } from './pieces.js';
import { card } from './plate.js';
import { Text, type Content } from './text.js';
import { now, type View } from './view.js';

const MOST_UNSCROLLED = 15;

export interface LevelsOptions {
  count: number;
  records: () => readonly LevelRecord[];
  action: (level: number) => Intent;
  art?: (level: number) => string;
  /** Its number, unless set. */
  title?: (level: number) => Content;
  /** Under the stars of a finished level: its best time, say. */
  detail?: (record: LevelRecord, level: number) => Content;
  /** The picture for a star. */
  star?: string;
}

/** A level select, whose cards are the controls `level-0`, `level-1` and so on. */
export function levels({ count, records, action, art, title, detail, star }: LevelsOptions): View {
  const standings = () =>
    Array.from({ length: count }, (_, level) => ({ record: records()[level], isOpen: isLevelOpen(records(), level) }));
  const cards = new Each(standings, ({ record, isOpen }, level) =>
    card(
      [
        new Picture(isOpen ? (art?.(level) ?? (record ? 'kit:check' : 'kit:play')) : 'kit:lock', {
          size: art ? 'medium' : 'small',
          ghost: !isOpen,
        }),
        new Text(title ? now(title(level)) : level + 1, {
          size: title ? 'body' : 'title',
          bold: true,
          tone: isOpen ? undefined : 'soft',
        }),
        stars(record?.stars ?? 0, 3, { art: star }),
        !!detail && new Text(record?.best ? detail(record, level) : ' ', { size: 'small', tone: 'soft' }),
      ],
      { name: `level-${level}`, action: action(level), highlight: isOpen && !record },
    ),
  );
  const most = app.wide ? 5 : count > 6 ? 3 : 2;
  const columns = Math.ceil(count / Math.ceil(count / most));
  const grid = new Grid(cards, { columns, gap: 16 });
  if (count > MOST_UNSCROLLED) return new List([grid]);
  return new Box('column', new Box('column', grid, { width: Math.min(columns * 280, app.width - 40) }), { grow: true });
}
