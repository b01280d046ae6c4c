import { pickWeighted, type Random } from '../random.js';
import type { Move } from './moves.js';
import type { Screen } from './screen.js';
import type { Step } from './step.js';
import { ENTERS_PLAY, isExit, PAUSES } from './wording.js';

/** `play` stays in a round for as long as it can; `restart` seeks the ways out, to see the game begin again. */
export type Aim = 'play' | 'restart';

export interface Choice {
  step: Step;
  /** The control or key that it uses. */
  label?: string;
}

interface Experience {
  tries: number;
  /** How often the screen changed, or a scene began again, straight after. */
  departures: number;
  /** How often that led into play. */
  entries: number;
}

/** Some moves turn out to be covered, and another is drawn. */
const MAX_DRAWS = 12;

const namesIn = (labels: Set<string>) => [...labels].flatMap((label) => /"(.+)"/.exec(label)?.[1] ?? []);

/** Prefers what it has not tried, what leads from a menu into play, and what does not end a round. */
export class Chooser {
  private readonly experience = new Map<string, Map<string, Experience>>();
  private readonly offered = new Set<string>();
  private readonly used = new Set<string>();
  private last: Experience | undefined;

  constructor(private readonly random: Random) {}

  private of(screen: Screen, move: Move): Experience {
    const onScreen = this.experience.get(screen.id) ?? new Map<string, Experience>();
    const known = onScreen.get(move.id) ?? { tries: 0, departures: 0, entries: 0 };
    this.experience.set(screen.id, onScreen.set(move.id, known));
    return known;
  }

  private weigh(screen: Screen, move: Move, aim: Aim): number {
    const { tries, departures, entries } = this.of(screen, move);
    const novelty = move.weight * (tries === 0 ? 8 : 1 + 2 / tries);
    if (screen.isMenu) {
      // What pauses a game usually resumes it.
      if (tries < 3 && (screen.isHalted || screen.mood === 'paused') && PAUSES.test(move.label ?? '')) return 20;
      if (entries > 0) return novelty * (1 + (6 * entries) / tries);
      return tries < 3 && ENTERS_PLAY.test(move.label ?? '') ? novelty * 8 : novelty;
    }
    const isKnownExit = tries >= 2 && departures / tries > 0.6;
    if (!isKnownExit && !isExit(move.label)) return novelty;
    if (aim === 'restart') return Math.max(novelty, isKnownExit ? 1 : 0) * 6;
    return isExit(move.label) ? 0 : move.weight * 0.05;
  }

  choose(screen: Screen, moves: Move[], aim: Aim): Choice {
    // A family of controls, whose id has lost its numbers, is not one control.
    for (const { id, label } of moves) if (id === label) this.offered.add(label);
    for (let left = moves, draw = 0; draw < MAX_DRAWS; draw++) {
      const move = pickWeighted(this.random, left, (each) => this.weigh(screen, each, aim));
      const step = move?.make();
      if (move && step) {
        this.last = this.of(screen, move);
        this.last.tries++;
        if (move.label) this.used.add(move.label);
        return { step, label: move.label };
      }
      left = left.filter((each) => each !== move);
    }
    return { step: { kind: 'wait', ms: 200 } };
  }

  /** Credits the latest input with having led to this screen. */
  arrived(screen: Screen): void {
    if (!this.last) return;
    this.last.departures++;
    if (!screen.isMenu) this.last.entries++;
    this.last = undefined;
  }

  controls = () => ({ offered: namesIn(this.offered), used: namesIn(this.used) });
}
