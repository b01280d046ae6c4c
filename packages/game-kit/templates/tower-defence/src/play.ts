import { damageOf, isBreak } from './battle.js';
import { FIELD, PLOTS, TOWERS, WAVES } from './content.js';
import { Field } from './field.js';
import { formatDuration, tr, ui, world, type DialogOptions } from './kit/index.js';
import { game, nextPrice, refundFor } from './rules.js';
import type { Tower } from './state.js';

const { state } = game;

const buildDialog = (plot: number): DialogOptions => ({
  title: { en: 'Build', zh: '建造' },
  pause: true,
  content: Object.entries(TOWERS).map(([kind, { name, detail }]) =>
    ui.offer({
      name: `build-${kind}`,
      art: kind,
      title: name,
      detail,
      action: game.action('build', { plot, kind }),
      onTap: ui.closeDialog,
    }),
  ),
});

const towerDialog = (plot: number, tower: Tower): DialogOptions => ({
  title: TOWERS[tower.kind].name,
  pause: true,
  content: [
    ui.offer({
      name: 'upgrade',
      art: tower.kind,
      title: tr({ en: 'Level {level}', zh: '{level} 级' }, { level: tower.level }),
      detail: tr({ en: 'Damage {damage}', zh: '伤害 {damage}' }, { damage: damageOf(tower) }),
      label: { en: 'Upgrade', zh: '升级' },
      action: game.action('upgrade', plot),
      done: nextPrice(tower) === undefined,
      onTap: ui.closeDialog,
    }),
    ui.button({
      name: 'sell',
      label: tr({ en: 'Sell for {refund}', zh: '出售，返还 {refund}' }, { refund: refundFor(tower) }),
      tone: 'bad',
      action: game.action('sell', plot),
      onTap: ui.closeDialog,
    }),
  ],
});

function plotDialog(plot: number): DialogOptions {
  const tower = state.towers[plot];
  return tower ? towerDialog(plot, tower) : buildDialog(plot);
}

function wavePanel() {
  const shown = () => WAVES[state.waves.number - (isBreak(state) ? 0 : 1)] ?? [];
  const heading = () =>
    isBreak(state)
      ? tr({ en: 'Next in {time}', zh: '{time} 后来袭' }, { time: formatDuration(state.breakMs) })
      : { en: 'Under attack!', zh: '敌人来袭！' };
  return ui.panel(
    [
      ui.column(
        [
          ui.text(heading, { bold: true }),
          ui.row([ui.each(shown, ({ kind, count }) => ui.chip({ art: kind, text: count }))]),
        ],
        { grow: !ui.wide() },
      ),
      ui.button({
        name: 'send-wave',
        label: { en: 'Send', zh: '迎战' },
        action: game.action('sendWave'),
        key: 'Space',
      }),
      ui.button({
        name: 'speed',
        label: () => `×${state.speed}`,
        art: 'kit:fast',
        tone: 'secondary',
        action: game.action('toggleSpeed'),
      }),
    ],
    { row: !ui.wide() },
  );
}

export const play = () =>
  ui.page({
    header: [
      ui.counter('lives'),
      ui.counter('coins'),
      ui.counter(() => state.waves.number, { art: 'wave', max: WAVES.length }),
    ],
    main: world.turningStage({
      scene: Field,
      width: FIELD.x,
      height: FIELD.y,
      spots: PLOTS.map((at, plot) => ({ ...at, size: 110, name: `plot-${plot}`, opens: () => plotDialog(plot) })),
    }),
    below: [wavePanel()],
    sideWidth: 290,
  });
