import { now } from '../clock.js';
import { PlayOver } from '../driver.js';
import { currentGame } from '../engine.js';
import { endPlay, logScreenChange, report, trace } from '../journal.js';
import { shownObjects, visibleTexts } from '../observe.js';
import { seededRandom } from '../random.js';
import { type Digest, digest } from '../watch/digest.js';
import { finishGrowthWatch, isGrowing, LONG_WAIT_MS, watchGrowth } from '../watch/growth.js';
import { sceneStarts } from '../watch/scenes.js';
import { type Aim, Chooser } from './chooser.js';
import { Gallery } from './gallery.js';
import { MoveFinder, type View } from './moves.js';
import { findObstacles, type Obstacle } from './obstacles.js';
import { readScreen, type Screen } from './screen.js';
import { perform, type Step } from './step.js';
import { PAUSES } from './wording.js';

export interface ExploreOptions {
  seed: number;
  durationMs: number;
  /** The first page of a play: it keeps pictures, and makes one tap with the browser's own input. */
  isFirst: boolean;
  /** It may stop at an ending that it cannot leave, so that the page is reloaded. */
  leavesDeadEnds: boolean;
}

export interface StepRecord extends Digest {
  step: Step;
  /** The screen that the step began on. */
  screen: string;
}

export interface ScreenRecord extends Screen {
  ms: number;
  inputs: number;
  obstacles: Obstacle[];
}

export interface Exploration {
  steps: StepRecord[];
  /** In the order that they were reached. */
  screens: ScreenRecord[];
  scenes: string[];
  sceneStarts: Record<string, number>;
  restarts: number;
  unusedControls: string[];
  cover?: string;
}

/** Shares of the play. It also waits, to see the game lose by itself and to see what piles up with no input. */
const PHASES: { until: number; aim: Aim | 'idle' }[] = [
  { until: 0.3, aim: 'play' },
  { until: 0.35, aim: 'restart' },
  { until: 0.5, aim: 'idle' },
  { until: 0.85, aim: 'play' },
  { until: Infinity, aim: 'restart' },
];
const IDLE_STEP_MS = 500;
/** Long enough to have tried everything on a screen many times. */
const STUCK_MS = 40_000;
const COVER_AFTER_MS = 12_000;

const look = (): View => {
  const shown = shownObjects();
  return { shown, texts: visibleTexts(shown) };
};

const totalStarts = () => [...sceneStarts.values()].reduce((sum, starts) => sum + starts, 0);

/** The fault has been found, and playing on or reloading would only find it again. */
function giveUp(): true {
  endPlay('left');
  return true;
}

class Explorer {
  private readonly finder: MoveFinder;
  private readonly chooser: Chooser;
  private readonly gallery: Gallery;
  private readonly steps: StepRecord[] = [];
  private readonly screens = new Map<string, ScreenRecord>();
  private view = look();
  private screen = readScreen(this.view.texts);
  private starts = totalStarts();
  private arrivedMs = now();
  private inputSinceMs = now();
  private changedMs = now();
  private idleMs = 0;
  /** Waits that ran past the idle phase, which do not come out of the time for play. */
  private overtimeMs = 0;
  private playedMs = 0;
  private entries = 0;
  private cameByPausing = false;
  private owesRealTap: boolean;
  private owesCover: boolean;

  constructor(private readonly options: ExploreOptions) {
    const random = seededRandom(options.seed ^ 0x51ed270b);
    this.finder = new MoveFinder(random);
    this.chooser = new Chooser(random);
    this.gallery = new Gallery(options.isFirst);
    this.owesRealTap = this.owesCover = options.isFirst;
  }

  async run(): Promise<void> {
    const startMs = now();
    // The first screen is seen before anything is pressed.
    if (this.options.isFirst) await this.take({ kind: 'wait', ms: 900 });
    for (let share = 0; share < 1; share = (now() - startMs - this.overtimeMs) / this.options.durationMs) {
      await this.lookIfDue();
      await this.take(this.nextStep(PHASES.find(({ until }) => share < until)?.aim ?? 'play'));
      if (this.isStuck()) break;
    }
  }

  private nextStep(aim: Aim | 'idle'): Step {
    const hasNeverPlayed = this.entries === 0 && now() - this.arrivedMs > 10_000;
    const canIdle = !this.screen.isMenu || (hasNeverPlayed && !this.screen.isHalted);
    const waitsOn = this.idleMs > 0 && this.idleMs < LONG_WAIT_MS && aim !== 'idle' && isGrowing();
    if (waitsOn) this.overtimeMs += IDLE_STEP_MS;
    if (waitsOn || (aim === 'idle' && canIdle)) return { kind: 'wait', ms: IDLE_STEP_MS };

    // When nothing else has any effect, the ways out are what is left.
    const isStill = now() - this.changedMs > 3000;
    const step = this.chooser.choose(
      this.screen,
      this.finder.find(this.view),
      isStill || aim === 'restart' ? 'restart' : 'play',
    );
    if (step.kind !== 'tap' || !this.owesRealTap) return step;
    this.owesRealTap = false;
    return { ...step, real: true };
  }

  private async lookIfDue(): Promise<void> {
    const onScreenMs = now() - this.arrivedMs;
    const isNew = this.gallery.wants(this.screen, this.view, onScreenMs);
    const isCover =
      !isNew && this.owesCover && !this.screen.isMenu && onScreenMs > 2000 && this.playedMs > COVER_AFTER_MS;
    if (isCover) this.owesCover = false;
    if (isNew || isCover) await this.take({ kind: 'picture' }, isCover ? `${this.screen.id}, in play` : undefined);
  }

  private async take(step: Step, label?: string): Promise<void> {
    const [before, beganMs] = [this.screen, now()];
    const record = this.screens.get(before.id) ?? { ...before, ms: 0, inputs: 0, obstacles: [] };
    this.screens.set(before.id, record);
    const picture = await perform(step);
    if (picture) await this.gallery.add(picture, before, this.view, label);

    const isInput = step.kind !== 'wait' && step.kind !== 'picture';
    record.ms += now() - beganMs;
    record.inputs += Number(isInput);
    this.playedMs += before.isMenu ? 0 : now() - beganMs;
    this.idleMs = isInput ? 0 : this.idleMs + now() - beganMs;
    if (!isInput && this.idleMs > 2000) this.inputSinceMs = now();
    if (isInput && [4, 16, 64].includes(record.inputs)) record.obstacles = findObstacles(this.view, this.finder);

    this.view = look();
    const seen = digest(this.view.shown);
    const last = this.steps.at(-1);
    if (seen.meaning !== last?.meaning) this.changedMs = now();
    this.steps.push({ step, screen: before.id, ...seen });
    trace.int(seen.meaning).int(seen.look);
    watchGrowth(!isInput);

    this.screen = readScreen(this.view.texts);
    if (this.screen.id === before.id && this.starts === totalStarts()) return;
    const isResuming = before.isHalted || before.mood === 'paused';
    if (!this.screen.isMenu && (this.starts !== totalStarts() || !isResuming)) this.entries++;
    this.starts = totalStarts();
    this.arrivedMs = this.inputSinceMs = this.changedMs = now();
    this.cameByPausing = PAUSES.test(
      step.kind === 'keys' ? (step.names.at(-1) ?? '') : step.kind === 'tap' ? (step.label ?? '') : '',
    );
    this.chooser.arrived(this.screen);
    this.finder.covered.clear();
    this.finder.offScreen.clear();
    logScreenChange();
  }

  private isStuck(): boolean {
    const { id, mood, isHalted, isMenu, scenes } = this.screen;
    if (this.gallery.hasReported(this.screen) && now() - this.arrivedMs > 15_000) return giveUp();
    if (now() - this.inputSinceMs < STUCK_MS) return false;
    const isFrozen = now() - this.changedMs >= STUCK_MS - 5000;
    if ((mood === 'paused' && (isHalted || isFrozen)) || (isHalted && mood !== 'ended' && this.cameByPausing)) {
      report('permanent-pause', `On "${id}" the game is paused, and no key or control resumes it.`);
      return giveUp();
    }
    // Many games end by halting, with the last score on show. One that halts in silence has frozen.
    const game = currentGame();
    if (
      mood !== 'ended' &&
      game &&
      !game.pendingDestroy &&
      (!game.loop.running || game.isPaused) &&
      scenes.length > 0
    ) {
      report('loop-stopped', `On "${id}" the game loop has stopped, and no input starts it again.`);
      return giveUp();
    }
    return (
      this.options.leavesDeadEnds && this.screens.size + this.entries > 1 && (mood === 'ended' || (isFrozen && isMenu))
    );
  }

  result(): Exploration {
    const { offered, used } = this.chooser;
    return {
      steps: this.steps,
      screens: [...this.screens.values()],
      scenes: Object.keys(currentGame()?.scene.keys ?? {}),
      sceneStarts: Object.fromEntries(sceneStarts),
      restarts: Math.max(0, this.entries - 1, ...[...sceneStarts.values()].map((starts) => starts - 1)),
      unusedControls: [...offered].filter((label) => !used.has(label)),
      cover: this.gallery.cover,
    };
  }

  /** Only as far as knowing that the first screen shows something. */
  async glance(): Promise<void> {
    await this.take({ kind: 'picture' });
    for (
      let left = 40;
      left > 0 && this.gallery.isBlank(this.screen) && !this.gallery.hasReported(this.screen);
      left--
    ) {
      await this.take(left % 2 ? this.nextStep('play') : { kind: 'wait', ms: IDLE_STEP_MS });
      await this.lookIfDue();
    }
  }
}

export async function explore(options: ExploreOptions): Promise<Exploration> {
  const explorer = new Explorer(options);
  try {
    await (options.durationMs > 0 ? explorer.run() : explorer.glance());
  } catch (error) {
    // What was learnt before a crash still stands.
    if (!(error instanceof PlayOver)) throw error;
  }
  finishGrowthWatch();
  return explorer.result();
}
