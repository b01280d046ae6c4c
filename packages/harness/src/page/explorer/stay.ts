import { now } from '../clock.js';
import { currentGame } from '../engine.js';
import { report } from '../journal.js';
import type { VisibleText } from '../observe.js';
import type { Digest } from '../watch/digest.js';
import type { Screen } from './screen.js';
import { invitationIn, isEndingScene, PAUSES } from './wording.js';

/** Enough to have tried everything on a screen several times. */
const STUCK_INPUTS = 90;
const STILL_INPUTS = 20;

/** One unbroken stay on a screen, and whether the game is going anywhere. */
export class Stay {
  private readonly arrivedMs = now();
  private inputs = 0;
  private inputsAtChange = 0;
  private inputsAtNewWords = 0;
  private lastMeaning: number | undefined;
  /** A prompt that blinks has nothing new to say. */
  private readonly wordsSeen = new Set<number>();
  private invitation: string | undefined;

  constructor(
    readonly screen: Screen,
    /** The control that led here. */
    private readonly cameBy = '',
    /** Play led here, so the screen is not play itself in the words of an ending. */
    readonly followsPlay = false,
  ) {}

  get ms(): number {
    return now() - this.arrivedMs;
  }

  /** Nothing that has been tried lately has had any effect. */
  get isStill(): boolean {
    return this.inputs - this.inputsAtChange >= STILL_INPUTS;
  }

  get mayBePaused(): boolean {
    const { mood, isHalted } = this.screen;
    return mood === 'paused' || (isHalted && mood !== 'ended');
  }

  record(seen: Digest & { words: number }, isInput: boolean, texts: VisibleText[]): void {
    this.inputs += Number(isInput);
    if (seen.meaning !== this.lastMeaning) this.inputsAtChange = this.inputs;
    this.lastMeaning = seen.meaning;
    if (this.wordsSeen.has(seen.words)) return;
    this.wordsSeen.add(seen.words);
    this.inputsAtNewWords = this.inputs;
    if (this.screen.isMenu) this.invitation = texts.map(({ text }) => invitationIn(text)).find(Boolean);
  }

  get isStuck(): boolean {
    return this.inputs - this.inputsAtNewWords >= STUCK_INPUTS;
  }

  /** A round that is over for good, which a player would leave by reloading. */
  get isDeadEnd(): boolean {
    return this.isStuck && (this.screen.mood === 'ended' || (this.screen.isHalted && this.isStill));
  }

  /** Many games end by halting. It is a fault when the game offers a way on, calls it a pause, or stops its whole loop in silence. */
  reportIfTrapped(): boolean {
    if (!this.isStuck) return false;
    const { id, mood, isHalted, scenes } = this.screen;
    if (
      this.invitation &&
      this.followsPlay &&
      mood !== 'paused' &&
      (isHalted || mood === 'ended' || scenes.some(isEndingScene))
    ) {
      const cause = isHalted ? ' The scene is paused, and a paused scene gets no input.' : '';
      report('cannot-go-on', `"${id}" says "${this.invitation}", and no key or control does that.${cause}`, {
        subject: this.invitation,
      });
      return true;
    }
    if (!this.mayBePaused) return false;
    if (mood === 'paused' ? isHalted || this.isStill : PAUSES.test(this.cameBy)) {
      report('permanent-pause', `On "${id}" the game is paused, and no key or control resumes it.`, {
        subject: scenes.at(-1),
      });
      return true;
    }
    const game = currentGame();
    if (!game || game.pendingDestroy || scenes.length === 0 || !this.isStill || (game.loop.running && !game.isPaused))
      return false;
    report('loop-stopped', `On "${id}" the game loop has stopped, and no input starts it again.`, {
      subject: scenes.at(-1),
    });
    return true;
  }
}
