import { assets } from './assets.js';
import { fx, startGame, themes, tr, ui } from './kit/index.js';
import { meta } from './meta.js';
import { play } from './play.js';
import { game } from './rules.js';

startGame({
  game,
  meta,
  assets,
  theme: themes.meadow,
  title: {
    tagline: { en: 'Let nothing through', zh: '一个也别放过去' },
    art: ['home', 'archer', 'slime', 'cannon', 'boar'],
  },
  help: {
    en: 'Tap a plot to build a tower, and a tower to upgrade or sell it. Beat every wave.',
    zh: '点击空地建塔，点击塔可升级或出售。击退所有敌人即可获胜。',
  },
  play,
  result: {
    won: { title: { en: 'Victory!', zh: '守住了！' } },
    lost: { title: { en: 'Overrun', zh: '城堡失守' }, art: 'boar' },
    summary: () => [
      ui.stat({ en: 'Waves', zh: '波数' }, game.state.waves.number, 'wave'),
      ui.stat({ en: 'Lives left', zh: '剩余生命' }, game.state.lives, 'life'),
    ],
  },
  reactions: {
    build: ({ plot }: { plot: number }) => fx.burst(`plot-${plot}`),
    upgrade: (plot: number) => fx.burst(`plot-${plot}`),
    wave: (number: number) => fx.toast(tr({ en: 'Wave {number}', zh: '第 {number} 波' }, { number })),
  },
});
