import { Arena } from './arena.js';
import { assets } from './assets.js';
import { startGame, themes, ui } from './kit/index.js';
import { meta } from './meta.js';
import { game } from './rules.js';
import { T } from './state.js';

function play() {
  const fire = ui.button({
    name: 'fire',
    label: { en: 'Fire', zh: '开火' },
    key: 'Space',
    width: 240,
    action: game.action('fire'),
  });
  return ui.page({
    header: [
      ui.counter('lives'),
      ui.counter('gems', { max: T.gemsToWin }),
      ui.wide() && ui.spacer(),
      ui.wide() && fire,
    ],
    main: ui.stage({ scene: Arena, width: 640, height: 640, fill: true }),
    below: [!ui.wide() && ui.row([ui.spacer(), fire])],
  });
}

startGame({
  game,
  meta,
  assets,
  theme: themes.neon,
  title: {
    tagline: { en: 'Grab the gems and keep moving', zh: '收集宝石，别停下' },
    art: ['hero', 'gem', 'enemy', 'planet'],
  },
  help: {
    en: 'Steer by dragging, or with the arrows or WASD. Fire with the button or Space. Collect every gem.',
    zh: '拖动屏幕，或用方向键、WASD 移动。点按钮或按空格开火。集齐宝石即可获胜。',
  },
  play,
  result: {
    won: { title: { en: 'All clear!', zh: '任务完成！' } },
    lost: { title: { en: 'Shot down', zh: '飞船坠毁' }, art: 'enemy' },
    summary: () => [
      ui.stat({ en: 'Gems', zh: '宝石' }, game.state.gems, 'gem'),
      ui.stat({ en: 'Enemies beaten', zh: '击落敌人' }, game.state.kills, 'enemy'),
    ],
  },
});
