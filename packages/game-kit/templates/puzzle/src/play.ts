import { mapSize, tr, ui, type DialogOptions } from './kit/index.js';
import { LEVELS } from './levels.js';
import { Room, TILE } from './room.js';
import { game, starsFor } from './rules.js';
import { parOf } from './solver.js';

const { state } = game;
const RETRY = { en: 'Retry', zh: '重来' };

const levelSelect = () =>
  ui.page({
    header: [ui.counter('stars', { max: LEVELS.length * 3 })],
    main: ui.levels({
      count: LEVELS.length,
      records: () => state.records,
      action: (level) => game.action('open', level),
      detail: ({ best }) => tr({ en: 'Best: {best} moves', zh: '最佳 {best} 步' }, { best }),
    }),
  });

function levelPage(level: number) {
  const size = mapSize(state.board.map);
  const tools = ui.column(
    [
      ui.button({
        name: 'undo',
        art: 'kit:undo',
        label: { en: 'Undo', zh: '撤销' },
        key: 'KeyZ',
        action: game.action('undo'),
      }),
      ui.button({ name: 'retry', art: 'kit:retry', label: RETRY, key: 'KeyR', action: game.action('reset') }),
    ],
    { gap: 8, width: 260 },
  );
  const pad = [tools, ui.arrows((direction) => game.action('move', direction))];
  return ui.page({
    header: [
      ui.button({
        name: 'levels',
        art: 'kit:levels',
        label: tr({ en: 'Level {n}', zh: '第 {n} 关' }, { n: level + 1 }),
        size: 'small',
        action: game.action('quit'),
      }),
      ui.counter('moves', { reward: false }),
      ui.counter('stars'),
    ],
    main: ui.stage({ scene: Room, key: level, width: size.x * TILE, height: size.y * TILE }),
    below: [ui.wide() ? ui.column(pad, { gap: 40 }) : ui.row(pad, { justify: 'between', pad: 14 })],
    sideWidth: 380,
  });
}

const solvedCard = (): DialogOptions => ({
  title: { en: 'Solved!', zh: '过关！' },
  content: [
    ui.stars(starsFor(state), 3, { size: 'large' }),
    ui.stat({ en: 'Your moves', zh: '所用步数' }, state.moves),
    ui.stat({ en: 'Fewest possible', zh: '最少步数' }, parOf(state.level)),
    ui.row([
      ui.button({ name: 'replay', label: RETRY, tone: 'plain', action: game.action('reset') }),
      ui.button({
        name: 'next',
        label: { en: 'Next', zh: '继续' },
        tone: 'good',
        grow: true,
        key: 'Enter',
        action: game.action('next'),
      }),
    ]),
  ],
});

export const play = () => [
  ui.each(
    () => [state.phase === 'select' ? null : state.level],
    (level) => (level === null ? levelSelect() : levelPage(level)),
  ),
  ui.popup(() => game.can('next'), solvedCard),
];
