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
  title: { tagline: { en: 'A place for everything', zh: '物归原位' }, art: ['hero', 'box', 'prize', 'goal'] },
  help: {
    en: 'Push every box on to a ring. Swipe, or use the arrows or WASD. Z undoes a move and R starts again.',
    zh: '把箱子都推到圆圈上。滑动屏幕，或用方向键、WASD 移动。Z 撤销，R 重来。',
  },
  play,
  result: {
    won: { title: { en: 'All tidy!', zh: '全部归位！' } },
    summary: () => [ui.stat({ en: 'Stars', zh: '星星' }, game.state.stars, 'kit:star')],
  },
});
