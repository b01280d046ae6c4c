import { tunables, type Quest, type Upgrade, type Words } from './kit/index.js';
import numbers from './tunables.json';

export const T = tunables(numbers);

interface Offer extends Upgrade {
  name: Words;
  art: string;
  perTap?: number;
  perSecond?: number;
}

interface Achievement extends Quest {
  name: Words;
  art: string;
}

export const UPGRADES: Record<string, Offer> = {
  tool: { name: { en: 'Sharper axe', zh: '利斧' }, art: 'tool', cost: { coins: 10 }, growth: 1.8, perTap: T.tapGain },
  worker: {
    name: { en: 'Woodcutter', zh: '樵夫' },
    art: 'worker',
    cost: { coins: 15 },
    growth: T.priceGrowth,
    perSecond: 1,
  },
  workshop: {
    name: { en: 'Workshop', zh: '竹编坊' },
    art: 'workshop',
    cost: { coins: 200 },
    growth: T.priceGrowth,
    perSecond: 10,
    needs: { 'upgrades.worker': 3 },
    locked: { en: 'Hire 3 woodcutters first', zh: '先雇用 3 名樵夫' },
  },
};

export const ACHIEVEMENTS: Record<string, Achievement> = {
  busy: {
    name: { en: 'Gather 30 times', zh: '采集 30 次' },
    art: 'medal',
    count: 'gather',
    goal: 30,
    reward: { coins: 30 },
  },
  rich: {
    name: { en: 'Earn 5,000', zh: '累计赚到 5000' },
    art: 'trophy',
    count: 'earned',
    goal: 5000,
    reward: { coins: 500 },
  },
};
