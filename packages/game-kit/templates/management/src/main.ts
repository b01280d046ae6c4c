import { assets } from './assets.js';
import { game } from './game.js';
import { startGame, themes, ui } from './kit/index.js';
import { meta } from './meta.js';
import { reactions } from './reactions.js';
import { playView } from './views/play.js';

startGame({
  game,
  meta,
  assets,
  theme: themes.lantern,
  title: {
    tagline: { en: 'Stock up, serve, grow', zh: '进货、待客、把生意做大' },
    art: ['hero', 'bun', 'tea', 'sign', 'coin'],
  },
  help: { en: 'Buy stock, open up, and tap customers before they leave.', zh: '先进货再开张，在顾客离开前点击招待。' },
  play: playView,
  result: {
    won: { text: { en: 'The stall reached its target.', zh: '小摊达成了目标。' } },
    lost: { text: { en: 'The stall had to close.', zh: '小摊只好关门了。' } },
    summary: () => [
      ui.stat({ en: 'Customers served', zh: '招待顾客' }, game.state.orders.served, 'guest-1'),
      ui.stat({ en: 'Takings', zh: '营业额' }, game.state.earned, 'coin'),
    ],
  },
  reactions,
});
