import { now } from '../clock.js';
import { PlayOver } from '../driver.js';
import { currentGame } from '../engine.js';
import { Hasher } from '../hash.js';
import { endPlay, logScreenChange, trace } from '../journal.js';
import { shownObjects, visibleTexts } from '../observe.js';
import { seededRandom } from '../random.js';
import type { Digest } from '../watch/digest.js';
import { finishGrowthWatch, isWorthWaiting, noteNewRound, watchGrowth } from '../watch/growth.js';
import { finishLeakWatch } from '../watch/leaks.js';
import { sceneStarts } from '../watch/scenes.js';
import { Chaser } from './chaser.js';
import { type Aim, type Choice, Chooser } from './chooser.js';
import { FalseStarts } from './false-starts.js';
import { Gallery } from './gallery.js';
import { interrupt } from './interruption.js';
import { Matcher } from './matcher.js';
import { MoveFinder, type View } from './moves.js';
import { findObstacles, type Obstacle } from './obstacles.js';
import { readScreen, type Screen } from './screen.js';
import { Stay } from './stay.js';
import { perform } from './step.js';
import { WayIn } from './way-in.js';

export interface ExploreOptions {
  seed: number;
  /** Zero only looks at the first screen. */
  durationMs: number;
  /** The first page of a play: it keeps pictures, and makes one tap with the browser's own input. */
  isFirst: boolean;
  /** It may stop at an ending that it cannot leave, so that the page is reloaded. */
  leavesDeadEnds: boolean;
}

export interface StepRecord extends Digest, Choice {
  /** The screen that the step began on, and a number that rises whenever play on it begins again. */
  screen: string;
  round: number;
  /** A hash of the text on show afterwards. */
  words: number;
  /** Its digest also covers the moments within it. */
  isWatched: boolean;
  isAnswered: boolean;
  /** It ended on another screen, or in another round. */
  hasLeft: boolean;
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
  hasRestarted: boolean;
  /** By name or caption. */
  controls: { offered: string[]; used: string[] };
  cover?: string;
}

/** Shares of the play. It waits for a while, to see the game lose by itself and to see what piles up with no input. */
const PHASES: { until: number; aim: Aim | 'idle' }[] = [
  { until: 0.35, aim: 'play' },
  { until: 0.5, aim: 'idle' },
  { until: 0.88, aim: 'play' },
];
const WAIT: Choice = { step: { kind: 'wait', ms: 500 } };
const PICTURE: Choice = { step: { kind: 'picture' } };
const COVER_AFTER_MS = 8000;
/** A menu that holds the player for this long is being played. */
const LONG_STAY_MS = 10_000;
/** How long past its time a play may run, to learn whether a pause or a menu can be left. */
const MAX_PAUSE_MS = 90_000;
/** On each screen, and again once it has begun a second time. */
const WATCHED_INPUTS = { atFirst: 60, again: 20 };
const GLANCE_STEPS = 40;

const look = (): View => {
  const shown = shownObjects();
  return { shown, texts: visibleTexts(shown) };
};

const wordingOf = ({ texts }: View) => texts.map(({ text }) => text.replaceAll(/\d+/g, '')).join();

const startsOf = (scenes: Iterable<string>) => [...scenes].reduce((sum, key) => sum + (sceneStarts.get(key) ?? 0), 0);

class Explorer {
  private readonly finder: MoveFinder;
  private readonly chooser: Chooser;
  private readonly chaser: Chaser;
  private readonly matcher: Matcher;
  private readonly gallery: Gallery;
  private readonly falseStarts = new FalseStarts();
  private readonly wayIn = new WayIn();
  private readonly firstRounds = new Map<string, { round: number; laterInputs: number }>();
  private readonly steps: StepRecord[] = [];
  private readonly screens = new Map<string, ScreenRecord>();
  private view = look();
  private stay = new Stay(readScreen(this.view.texts));
  private round = startsOf(this.stay.screen.scenes);
  /** Rounds that began after an ending, with or without a new start of the scene. */
  private replays = 0;
  private isShutOut = false;
  private idleMs = 0;
  /** Waits that ran past the idle phase, which do not come out of the time for play. */
  private overtimeMs = 0;
  private playedMs = 0;
  private hasRestarted = false;
  private owesRealTap: boolean;

  constructor(private readonly options: ExploreOptions) {
    const random = seededRandom(options.seed ^ 0x51ed270b);
    this.finder = new MoveFinder(random);
    this.chooser = new Chooser(random);
    this.chaser = new Chaser(random);
    this.matcher = new Matcher(random);
    this.gallery = new Gallery(options.isFirst);
    this.owesRealTap = options.isFirst;
  }

  async run(): Promise<void> {
    const { durationMs, leavesDeadEnds } = this.options;
    const startMs = now();
    const isInDoubt = () =>
      ((this.stay.mayBePaused && !this.stay.isStuck) || this.wayIn.isInDoubt(this.stay.screen)) &&
      now() < startMs + durationMs + this.overtimeMs + MAX_PAUSE_MS;
    for (let share = 0; share < 1 || isInDoubt(); share = (now() - startMs - this.overtimeMs) / durationMs) {
      await this.lookIfDue();
      await this.take(this.choose(PHASES.find(({ until }) => share < until)?.aim ?? 'restart'));
      const { stay } = this;
      // Playing on, or reloading, would only find the same fault again.
      if (this.isShutOut || stay.reportIfTrapped() || (stay.isStuck && this.gallery.hasReported(stay.screen)))
        return endPlay('left');
      if (leavesDeadEnds && stay.isDeadEnd) return;
    }
    if (!this.options.isFirst) await interrupt();
  }

  /** Only as far as knowing that the first screen shows something. */
  async glance(): Promise<void> {
    await this.take(PICTURE);
    const isInDoubt = () => this.gallery.isBlank(this.stay.screen) && !this.gallery.hasReported(this.stay.screen);
    for (let left = GLANCE_STEPS; left > 0 && isInDoubt(); left--) {
      await this.take(left % 2 ? this.choose('play') : WAIT);
      await this.lookIfDue();
    }
  }

  private choose(aim: Aim | 'idle'): Choice {
    const { screen, ms, isStill } = this.stay;
    if (screen.isMenu && this.gallery.isWaitingFor(screen, this.view, ms)) return WAIT;
    if (aim === 'idle' && (!screen.isMenu || (ms > LONG_STAY_MS && !screen.isHalted))) return WAIT;
    if (aim !== 'idle' && this.idleMs > 0 && isWorthWaiting(this.idleMs)) {
      this.overtimeMs += 500;
      return WAIT;
    }
    // When nothing else has any effect, the ways out are what is left.
    const seeksExit = isStill || aim === 'restart';
    const skills = screen.isMenu ? [] : [this.chaser, this.matcher];
    const moves = [...this.finder.find(this.view), ...skills.flatMap((skill) => skill.moves(this.view))];
    const choice = this.chooser.choose(screen, moves, seeksExit ? 'restart' : 'play');
    if (
      choice.step.kind !== 'tap' ||
      !this.owesRealTap ||
      choice.step.at.y >= innerHeight ||
      choice.label?.startsWith('<select>')
    )
      return choice;
    this.owesRealTap = false;
    return { ...choice, step: { ...choice.step, real: true } };
  }

  private async lookIfDue(): Promise<void> {
    const { screen, ms } = this.stay;
    // A picture of play waits until there is something to see, as it may become the cover.
    const isRipe = screen.isMenu || this.playedMs > COVER_AFTER_MS;
    if (this.gallery.wants(screen, this.view, ms, isRipe)) await this.take(PICTURE);
  }

  private async take(choice: Choice): Promise<void> {
    const { screen } = this.stay;
    const record = this.screens.get(screen.id) ?? { ...screen, ms: 0, inputs: 0, obstacles: [] };
    this.screens.set(screen.id, record);
    const isInput = choice.step.kind !== 'wait' && choice.step.kind !== 'picture';
    const round = this.round + this.replays;
    const first = this.firstRounds.get(screen.id) ?? { round, laterInputs: 0 };
    this.firstRounds.set(screen.id, first);
    const isEarlyAgain = isInput && round > first.round && first.laterInputs++ < WATCHED_INPUTS.again;
    const isWatched = isEarlyAgain || (isInput && record.inputs < WATCHED_INPUTS.atFirst);
    const before = this.view;
    const learn = screen.isMenu ? undefined : this.chaser.study(choice.step, before);
    const beganMs = now();
    const { picture, shown, ...digest } = await perform(choice.step, isWatched);
    learn?.();
    if (picture) await this.gallery.add(picture, screen, this.view, this.stay.ms);

    const tookMs = now() - beganMs;
    record.ms += tookMs;
    record.inputs += Number(isInput);
    this.playedMs += screen.isMenu ? 0 : tookMs;
    this.idleMs = isInput ? 0 : this.idleMs + tookMs;
    if (isInput && [4, 16, 64].includes(record.inputs)) record.obstacles = findObstacles(this.view, this.finder);

    this.view = { shown, texts: visibleTexts(shown) };
    const words = this.view.texts.reduce((hasher, { text }) => hasher.text(text), new Hasher()).value;
    const next = readScreen(this.view.texts);
    const hasLeft = next.id !== screen.id || startsOf(next.scenes) !== this.round;
    this.steps.push({ ...choice, ...digest, screen: screen.id, round, words, isWatched, hasLeft });
    this.stay.record({ ...digest, words }, isInput, this.view.texts);
    trace.int(digest.meaning).int(digest.look);
    watchGrowth(!isInput);
    this.isShutOut ||= this.falseStarts.record(next, tookMs);
    if (screen.isMenu) this.isShutOut ||= this.wayIn.record(screen, wordingOf(before), choice, next);
    if (hasLeft) this.follow(next, choice.label);
  }

  private follow(screen: Screen, cameBy?: string): void {
    const before = this.stay.screen;
    const round = startsOf(screen.scenes);
    const isNewRound = before.mood === 'ended' && screen.mood !== 'ended' && screen.mood !== 'paused';
    if (isNewRound) noteNewRound();
    this.replays += Number(isNewRound);
    this.hasRestarted ||= isNewRound || (!screen.isMenu && round > screen.scenes.length);
    this.round = round;
    this.stay = new Stay(screen, cameBy, !before.isMenu || (this.stay.followsPlay && screen.isMenu));
    this.chooser.arrived(screen);
    this.finder.forgetObstacles();
    logScreenChange();
  }

  result(): Exploration {
    return {
      steps: this.steps,
      screens: [...this.screens.values()],
      scenes: Object.keys(currentGame()?.scene.keys ?? {}),
      sceneStarts: Object.fromEntries(sceneStarts),
      hasRestarted: this.hasRestarted,
      controls: this.chooser.controls(),
      cover: this.gallery.cover,
    };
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
  finishLeakWatch();
  return explorer.result();
}
