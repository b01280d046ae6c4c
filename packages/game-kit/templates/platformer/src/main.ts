import { assets } from './assets.js';
import { startGame, themes, ui } from './kit/index.js';
import { meta } from './meta.js';
import { play } from './play.js';
import { game } from './rules.js';

startGame({
  game,
  meta,
  assets,
  theme: themes.meadow,
  title: { tagline: { en: 'Hop all the way home', zh: '一路蹦回家' }, art: ['hero', 'pickup', 'enemy', 'goal'] },
  help: {
    en: 'Run with the arrows or A and D. Jump with Space, off walls too. Land on enemies to beat them.',
    zh: '方向键或 A、D 奔跑，空格跳跃，也能蹬墙跳。踩在敌人头上可以打败它。',
  },
  play,
  result: {
    won: { title: { en: 'Home for tea!', zh: '满载而归！' } },
    summary: () => [ui.stat({ en: 'Carrots', zh: '萝卜' }, game.state.stars, 'pickup')],
  },
});
