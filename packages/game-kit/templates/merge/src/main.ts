import { assets } from './assets.js';
import { game } from './game.js';
import { formatDuration, startGame, themes, ui } from './kit/index.js';
import { meta } from './meta.js';
import { reactions } from './reactions.js';
import { playView } from './views/play.js';

startGame({
  game,
  meta,
  assets,
  theme: themes.candy,
  title: {
    tagline: { en: 'Merge, deliver, renovate', zh: '合成、交单、装修' },
    art: ['hero', 'plant-4', 'plant-3', 'basket', 'plant-1'],
  },
  help: {
    en: 'Drag equal items together, and tap an order to deliver it.',
    zh: '把相同的物品拖到一起合成，点击订单交付。',
  },
  play: playView,
  result: {
    won: { text: { en: 'Every corner is renovated.', zh: '每个角落都焕然一新。' } },
    summary: () => [
      ui.stat({ en: 'Orders delivered', zh: '完成订单' }, game.state.orders.served, 'guest-1'),
      ui.stat({ en: 'Coins earned', zh: '累计金币' }, game.state.earned, 'coin'),
      ui.stat({ en: 'Time', zh: '用时' }, formatDuration(game.state.kit.playedMs), 'energy'),
    ],
  },
  reactions,
});
