import { assets } from './assets.js';
import type { Side } from './fight.js';
import { fx, startGame, themes, tr, ui } from './kit/index.js';
import { meta } from './meta.js';
import { play } from './play.js';
import { game } from './rules.js';

startGame({
  game,
  meta,
  assets,
  theme: themes.abyss,
  backdrop: 'cave',
  title: {
    tagline: { en: 'Every card counts', zh: '每一张牌都关乎生死' },
    art: ['hero', 'attack', 'block', 'poison', 'blast'],
  },
  help: {
    en: 'Cards cost energy. Block lasts one turn, and poison hurts each turn as it fades. Beat the last stop.',
    zh: '出牌消耗能量。格挡只持续一回合，中毒每回合造成伤害并逐渐消退。打败最终首领即获胜。',
  },
  play,
  result: {
    won: { title: { en: 'Victory', zh: '凯旋' } },
    lost: { title: { en: 'Fallen', zh: '倒在途中' }, art: 'boss' },
    summary: () => [
      ui.stat({ en: 'Stops reached', zh: '到达站数' }, game.state.map.path.length, 'rest'),
      ui.stat({ en: 'Score', zh: '得分' }, game.state.score, 'attack'),
    ],
  },
  reactions: {
    play: () => fx.sound('whoosh'),
    hurt({ side, lost }: { side: Side; lost: number }) {
      fx.float(lost > 0 ? `-${lost}` : { en: 'Blocked', zh: '格挡' }, side, lost > 0 ? 'bad' : 'secondary');
      fx.sound('hit');
      if (side === 'hero' && lost > 0) fx.shake();
    },
    beaten: () => fx.sound('levelUp'),
    rested: (health: number) =>
      fx.toast(tr({ en: 'Rested: +{health} health', zh: '休息：生命 +{health}' }, { health })),
  },
});
