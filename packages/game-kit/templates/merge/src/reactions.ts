import { AREAS } from './content.js';
import { fx, tr, type Reactions } from './kit/index.js';

export const reactions: Reactions = {
  levelUp: (level: number) =>
    fx.celebrate(tr({ en: 'Level {level}!', zh: '升到 {level} 级！' }, { level }), 'kit:star'),
  renovate: (id: string) => fx.celebrate(AREAS[id]!.name, id),
  deliver: () => fx.burst(),
  customerLeft() {
    fx.toast({ en: 'A customer got tired of waiting', zh: '顾客等太久，生气地走了' });
    fx.sound('error');
  },
};
