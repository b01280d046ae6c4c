import { formatDuration, ui, type DialogOptions } from './kit/index.js';
import { LEVELS } from './levels.js';
import { game, KEYS, type Button } from './rules.js';
import { Course, TILE } from './scene.js';

const { state } = game;
const RETRY = { en: 'Retry', zh: '重来' };

const levelSelect = () =>
  ui.page({
    header: [ui.counter('stars', { max: LEVELS.length * 3 })],
    main: ui.levels({
      count: LEVELS.length,
      records: () => state.records,
      action: (level) => game.action('open', level),
      detail: ({ best }) => formatDuration(best),
      star: 'pickup',
    }),
  });

const held = (name: Button, art: string) =>
  ui.button({
    name,
    art,
    key: KEYS[name],
    action: game.action('press', name),
    release: game.action('release', name),
    tone: name === 'jump' ? 'primary' : 'secondary',
    size: ui.wide() && !ui.touch() ? 'small' : 'big',
    width: ui.wide() ? 140 : 190,
  });

const pad = () => ui.row([held('left', 'kit:left'), held('right', 'kit:right'), ui.spacer(), held('jump', 'kit:up')]);

const levelPage = (level: number) =>
  ui.page({
    header: [
      ui.button({ name: 'levels', art: 'kit:levels', size: 'small', action: game.action('quit') }),
      ui.counter('hearts', { reward: false }),
      ui.counter('found', { max: 3 }),
      ui.chip({ art: 'clock', text: () => formatDuration(state.timeMs) }),
    ],
    main: ui.stage({
      scene: Course,
      key: level,
      width: TILE * 11,
      height: TILE * 10,
      fill: true,
      over: [ui.wide() && pad()],
    }),
    below: [!ui.wide() && pad()],
  });

const clearedCard = (): DialogOptions => ({
  title: { en: 'Home!', zh: '到家啦！' },
  content: [
    ui.stars(state.found, 3, { size: 'large', art: 'pickup' }),
    ui.stat({ en: 'Time', zh: '用时' }, formatDuration(state.timeMs), 'clock'),
    ui.row([
      ui.button({ name: 'retry', label: RETRY, tone: 'plain', action: game.action('reset') }),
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

const failedCard = (): DialogOptions => ({
  title: { en: 'Ouch!', zh: '哎呀！' },
  content: [
    ui.art('enemy', { size: 'large' }),
    ui.button({ name: 'retry', label: RETRY, key: 'Enter', action: game.action('reset') }),
  ],
});

export const play = () => [
  ui.each(
    () => [state.phase === 'select' ? null : state.level],
    (level) => (level === null ? levelSelect() : levelPage(level)),
  ),
  ui.popup(() => state.phase === 'cleared', clearedCard),
  ui.popup(() => state.phase === 'failed', failedCard),
];
