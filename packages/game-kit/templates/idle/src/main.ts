import { assets } from './assets.js';
import { ACHIEVEMENTS } from './content.js';
import { formatDuration, formatNumber, fx, startGame, themes, ui } from './kit/index.js';
import { meta } from './meta.js';
import { play } from './play.js';
import { game, perTap } from './rules.js';

startGame({
  game,
  meta,
  assets,
  theme: themes.ink,
  title: {
    tagline: { en: 'It grows while you are away', zh: '人不在，竹自长' },
    art: ['hero', 'source', 'worker', 'coin', 'workshop'],
  },
  help: {
    en: 'Tap to gather. Spend coins on tools and workers, who earn even while you are away.',
    zh: '点击采集，用铜钱添置工具、雇用人手。离线时他们也在赚钱。',
  },
  play,
  result: {
    won: { title: { en: 'Flourishing!', zh: '家业兴旺' } },
    summary: () => [
      ui.stat({ en: 'Earned', zh: '累计收入' }, game.state.earned, 'coin'),
      ui.stat({ en: 'Time', zh: '用时' }, formatDuration(game.state.kit.playedMs), 'medal'),
    ],
  },
  reactions: {
    gather: () => fx.float(`+${formatNumber(perTap(game.state))}`),
    buy: () => fx.burst(),
    achieved: (id: string) => fx.celebrate(ACHIEVEMENTS[id].name, ACHIEVEMENTS[id].art),
  },
});
