import { pickWeighted, type Random } from '../random.js';
import type { Move } from './moves.js';
import type { Screen } from './screen.js';
import type { Step } from './step.js';
import { ENTERS_PLAY, LEAVES_PLAY } from './wording.js';

/** `play` stays in a round for as long as it can; `restart` seeks the ways out, to see the game begin again. */
export type Aim = 'play' | 'restart';

interface Experience {
  tries: number;
  /** How often the screen changed, or a scene began again, straight after. */
  departures: number;
  /** How often that led into play. */
  entries: number;
}

/** Prefers what it has not tried, what leads from a menu into play, and what does not end a round. */
export class Chooser {
  private readonly experience = new Map<string, Experience>();
  private last: Experience | undefined;
  readonly offered = new Set<string>();
  readonly used = new Set<string>();

  constructor(private readonly random: Random) {}

  private of(screen: Screen, move: Move): Experience {
    const key = `${screen.id}\n${move.id}`;
    const known = this.experience.get(key) ?? { tries: 0, departures: 0, entries: 0 };
    this.experience.set(key, known);
    return known;
  }

  private weigh(screen: Screen, move: Move, aim: Aim): number {
    const { tries, departures, entries } = this.of(screen, move);
    const novelty = move.weight * (tries === 0 ? 8 : 1 + 2 / tries);
    if (screen.isMenu) {
      const promise = entries > 0 ? 1 + (6 * entries) / tries : tries < 3 && ENTERS_PLAY.test(move.label ?? '') ? 8 : 1;
      return novelty * promise;
    }
    const isExit = (tries >= 2 && departures / tries > 0.6) || LEAVES_PLAY.test(move.label ?? '');
    if (!isExit) return novelty;
    return aim === 'restart' ? Math.max(novelty, 1) * 6 : move.weight * 0.01;
  }

  choose(screen: Screen, moves: Move[], aim: Aim): Step {
    for (const { label, weight } of moves) if (label && weight > 0.1) this.offered.add(label);
    for (let left = moves, attempt = 0; attempt < 12; attempt++) {
      const move = pickWeighted(this.random, left, (each) => this.weigh(screen, each, aim));
      const step = move?.make();
      if (move && step) {
        this.last = this.of(screen, move);
        this.last.tries++;
        if (move.label) this.used.add(move.label);
        return step;
      }
      left = left.filter((each) => each !== move);
    }
    return { kind: 'wait', ms: 200 };
  }

  /** Credits the latest input with having led to this screen. */
  arrived(screen: Screen): void {
    if (!this.last) return;
    this.last.departures++;
    if (!screen.isMenu) this.last.entries++;
    this.last = undefined;
  }
}
