import { report } from '../journal.js';
import { sceneStarts } from '../watch/scenes.js';
import type { Screen } from './screen.js';

/** No round that a player could act in fits into a step this short. */
const SHORT_STEP_MS = 500;
const FALSE_STARTS = 10;

/** Notices a game whose every new round is over in the instant that it begins. */
export class FalseStarts {
  /** The scenes that were last seen in play, and how often each has begun. */
  private play = new Map<string, number | undefined>();
  private count = 0;

  /** Call it with the screen after each step. True if the fault has been reported. */
  record({ id, isMenu, mood, scenes }: Screen, stepMs: number): boolean {
    const before = this.play;
    this.play = new Map((isMenu ? [...before.keys()] : scenes).map((key) => [key, sceneStarts.get(key)]));
    if (!isMenu) this.count = 0;
    if (mood !== 'ended' || stepMs > SHORT_STEP_MS || before.size === 0) return false;
    const hasBegunAgain = [...before].every(([key, starts]) => this.play.get(key) !== starts);
    if (!hasBegunAgain || ++this.count < FALSE_STARTS) return false;
    report('cannot-go-on', `From "${id}" the game began again ${this.count} times, and each time it ended at once.`, {
      subject: [...before.keys()][0],
    });
    return true;
  }
}
