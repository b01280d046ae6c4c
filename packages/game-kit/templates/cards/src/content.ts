import { tunables, type Tone, type Words } from './kit/index.js';
import numbers from './tunables.json';

export const T = tunables(numbers);

/** What a card or an enemy's move does. Each key is also the name of its art. */
export interface Effects {
  attack?: number;
  block?: number;
  poison?: number;
}

export const EFFECT_TEXT: Record<keyof Effects, Words> = {
  attack: { en: 'Deal {n}', zh: '伤害 {n}' },
  block: { en: 'Block {n}', zh: '格挡 {n}' },
  poison: { en: 'Poison {n}', zh: '中毒 {n}' },
};

export const CARDS: Record<string, { name: Words; art: string; tone: Tone; energy: number; effects: Effects }> = {
  strike: { name: { en: 'Strike', zh: '挥砍' }, art: 'attack', tone: 'bad', energy: 1, effects: { attack: 6 } },
  guard: { name: { en: 'Guard', zh: '防御' }, art: 'block', tone: 'secondary', energy: 1, effects: { block: 5 } },
  venom: { name: { en: 'Venom', zh: '毒液' }, art: 'poison', tone: 'good', energy: 1, effects: { poison: 4 } },
  blast: { name: { en: 'Blast', zh: '烈焰' }, art: 'blast', tone: 'gold', energy: 2, effects: { attack: 14 } },
};

export const STARTING_DECK = ['strike', 'strike', 'strike', 'strike', 'guard', 'guard', 'venom', 'blast'];

/** An enemy makes its moves in order, over and over. Its id is also the name of its art. */
export const FOES: Record<string, { name: Words; hp: number; moves: Effects[] }> = {
  spider: { name: { en: 'Cave spider', zh: '洞穴蜘蛛' }, hp: 22, moves: [{ attack: 6 }, { attack: 3, poison: 2 }] },
  dragon: { name: { en: 'Dragon', zh: '巨龙' }, hp: 45, moves: [{ attack: 7 }, { block: 6 }, { attack: 11 }] },
};

/** The stops of each row of the map. A kind is also the name of its art. */
export const JOURNEY = [['fight', 'fight'], ['fight', 'rest', 'rest'], ['boss']];
export const FOES_AT: Record<string, string[]> = { fight: ['spider'], boss: ['dragon'] };
