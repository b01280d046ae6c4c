import { createRandom } from '../core/random.js';

const MAJOR = [0, 2, 4, 7, 9];
const MINOR = [0, 3, 5, 7, 10];

/** Five-note scales, on which no melody can clash with its bass. `bass` is one scale step for each bar. */
export const MOODS = {
  cheerful: { bpm: 116, key: 3, scale: MAJOR, bass: [0, 4, 1, 3], lead: 'bell', busy: 0.7, drums: true },
  calm: { bpm: 84, key: -2, scale: MAJOR, bass: [0, 2, 4, 3], lead: 'flute', busy: 0.45, drums: false },
  festive: { bpm: 104, key: 5, scale: MAJOR, bass: [0, 3, 4, 3], lead: 'pluck', busy: 0.8, drums: true },
  eastern: { bpm: 68, key: 0, scale: MINOR, bass: [0, 1, 4, 3], lead: 'pluck', busy: 0.5, drums: false },
  moody: { bpm: 62, key: -7, scale: MINOR, bass: [0, 0, 2, 3], lead: 'bell', busy: 0.3, drums: false },
  driving: { bpm: 136, key: -5, scale: MINOR, bass: [0, 0, 1, 4], lead: 'chip', busy: 0.85, drums: true },
} as const;

export type Mood = keyof typeof MOODS;
export type Instrument = (typeof MOODS)[Mood]['lead'] | 'bass' | 'kick' | 'hat';

export interface Note {
  instrument: Instrument;
  semitones: number;
  volume: number;
}

const STEPS_IN_BAR = 8;

/** Sixteen bars of eighth notes in the form A A B A. Each seed gives its own tune. */
export function compose(mood: Mood, seed: number): Note[][] {
  const { key, scale, bass, lead, busy, drums } = MOODS[mood];
  const random = createRandom({ seed });
  const pitch = (degree: number) => key + scale[degree % 5]! + 12 * Math.floor(degree / 5);

  const phrase = (lowest: number) => {
    const rhythm = Array.from({ length: STEPS_IN_BAR * 2 }, (_, at) =>
      random.chance(at % 2 ? busy * 0.6 : busy + 0.15),
    );
    let degree = lowest;
    return bass.flatMap((root, bar) =>
      Array.from({ length: STEPS_IN_BAR }, (_, step) => {
        const notes: Note[] = [];
        degree = step === 0 ? root + (root < lowest ? 5 : 0) : degree + random.pick([-2, -1, -1, 1, 1, 2]);
        degree = Math.min(Math.max(degree, lowest), lowest + 6);
        const breathes = bar === bass.length - 1 && step > 4;
        if (step === 0 || (rhythm[(bar % 2) * STEPS_IN_BAR + step] && !breathes)) {
          notes.push({ instrument: lead, semitones: pitch(degree), volume: step % 2 ? 0.7 : 1 });
        }
        if (step % 4 === 0) notes.push({ instrument: 'bass', semitones: pitch(root), volume: 1 });
        if (step % 4 === 2) notes.push({ instrument: 'flute', semitones: pitch(root + 3) - 12, volume: 0.4 });
        if (drums && step % 2 === 0) notes.push({ instrument: step % 4 ? 'hat' : 'kick', semitones: 0, volume: 0.7 });
        return notes;
      }),
    );
  };

  const [verse, bridge] = [phrase(0), phrase(2)];
  return [...verse, ...verse, ...bridge, ...verse];
}
