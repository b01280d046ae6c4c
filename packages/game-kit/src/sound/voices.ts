import type { Instrument } from './moods.js';

/** The first of ZzFX's parameters, by name. Times are in seconds. */
export interface Voice {
  volume?: number;
  frequency: number;
  attack?: number;
  sustain?: number;
  release: number;
  /** 0 sine, 1 triangle, 2 saw, 3 tan, 4 noise, 5 square. */
  shape?: number;
  slide?: number;
  /** Hertz added after `jumpTime`, and again after each `repeatTime`. */
  jump?: number;
  jumpTime?: number;
  repeatTime?: number;
  noise?: number;
}

export const SOUNDS = {
  tap: { volume: 0.6, frequency: 520, release: 0.05, slide: 6 },
  pop: { frequency: 330, release: 0.1, slide: 16 },
  merge: { frequency: 523, sustain: 0.08, release: 0.22, shape: 1, jump: 261, jumpTime: 0.07 },
  coin: { volume: 0.7, frequency: 988, sustain: 0.06, release: 0.22, shape: 1, jump: 330, jumpTime: 0.06 },
  buy: { frequency: 392, sustain: 0.1, release: 0.2, shape: 1, jump: 196, jumpTime: 0.06 },
  error: { volume: 0.5, frequency: 196, sustain: 0.1, release: 0.1, shape: 2, jump: -40, jumpTime: 0.09 },
  whoosh: { volume: 0.4, frequency: 260, attack: 0.05, release: 0.13, slide: 5, noise: 4 },
  shoot: { volume: 0.35, frequency: 760, release: 0.1, shape: 2, slide: -12 },
  hit: { volume: 0.7, frequency: 170, release: 0.12, shape: 1, slide: -3, noise: 2 },
  explode: { volume: 0.8, frequency: 70, sustain: 0.06, release: 0.4, shape: 4, noise: 1.5 },
  levelUp: { frequency: 523, sustain: 0.3, release: 0.3, shape: 1, jump: 131, jumpTime: 0.07, repeatTime: 0.09 },
  win: { frequency: 392, sustain: 0.6, release: 0.5, shape: 1, jump: 98, jumpTime: 0.1, repeatTime: 0.13 },
  lose: { frequency: 392, sustain: 0.5, release: 0.5, shape: 1, jump: -44, jumpTime: 0.18, repeatTime: 0.22 },
} satisfies Record<string, Voice>;

export type SoundName = keyof typeof SOUNDS;

export const INSTRUMENTS: Record<Instrument, Voice> = {
  bell: { frequency: 440, release: 0.45 },
  pluck: { frequency: 440, release: 0.35, shape: 1 },
  flute: { volume: 0.8, frequency: 440, attack: 0.05, sustain: 0.1, release: 0.3 },
  chip: { volume: 0.3, frequency: 440, sustain: 0.04, release: 0.12, shape: 5 },
  bass: { volume: 1.1, frequency: 110, attack: 0.01, sustain: 0.1, release: 0.3, shape: 1 },
  kick: { frequency: 130, release: 0.1, slide: -2 },
  hat: { volume: 0.15, frequency: 3000, release: 0.03, shape: 4 },
};
