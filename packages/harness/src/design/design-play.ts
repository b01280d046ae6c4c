import { isDeepStrictEqual } from 'node:util';
import type { Condition, Finding, Json, PlaySpec, PlayStep } from '@ninegate/contracts';
import type { SourceFinder } from '../gates/source-finder.js';
import type { BotSettings } from '../page/spec/bot-play.js';
import type { Fault } from '../page/spec/fault.js';
import type { Arrival, Entrance, Script, Span } from '../page/spec/scenario.js';
import type { specTasks } from '../page/spec/index.js';
import type { Features } from '../page/spec/tour.js';
import type { Tasks } from '../page/tasks.js';
import { type OpenPlay, PlayEnded, type PlayOptions, type Session, type TaskResult } from '../play/session.js';
import { Album } from './album.js';
import { botSettings, reopens } from './spec-reading.js';

/** A picture costs as much as several seconds of play. */
const MAX_FAILURE_PICTURES = 6;
const MAX_SCENARIO_PICTURES = 6;

type SpecTask = keyof typeof specTasks;

/** Ends one check with what went wrong in it. */
export class Failure extends Error {
  readonly faults: Fault[];

  constructor(...faults: Fault[]) {
    super(faults[0]?.message);
    this.faults = faults;
  }
}

export interface Played extends Span {
  remarks: string[];
}

/** Which new game is meant: the seed, and the way into play if it is not the spec's. */
export interface Beginning {
  seed: number;
  start?: PlayStep[];
}

export interface Pages {
  open: OpenPlay;
  tentatively: (play: () => Promise<boolean>) => Promise<boolean>;
}

/** One game, as the design gates play it: a page at a time, and as few pages as is truthful. */
export class DesignPlay {
  /** Every layout fault seen on the way, by its message. */
  readonly layout = new Map<string, Finding>();
  /** What these plays reached, which exploring may not have. */
  readonly seen = { scenes: new Set<string>(), controls: new Set<string>(), beganAgain: false };
  /** A state from well into the game, as a bot reached it. */
  midway: Json | undefined;
  bots: BotSettings;
  readonly album = new Album();
  private session: Session | undefined;
  /** How the open page came into play, unless something has since gone wrong in it. */
  private begun: (Required<Beginning> & { entrance: Entrance }) | undefined;
  /** How the last new game came into play. */
  private lastBegun: DesignPlay['begun'];
  private pictures = 0;
  private scenarioPictures = 0;

  constructor(
    private readonly pages: Pages,
    private readonly source: SourceFinder,
    readonly spec: PlaySpec,
    readonly seed: number,
  ) {
    this.bots = botSettings(spec, seed);
  }

  get page(): Session {
    if (!this.session) throw new PlayEnded('The game did not boot.');
    return this.session;
  }

  async open(label: string, options: Partial<PlayOptions> = {}): Promise<void> {
    const { seed = this.seed } = options;
    this.session = this.begun = undefined;
    this.bots = { ...this.bots, seed };
    this.session = await this.pages.open({ label, ...options, seed });
  }

  async call<Name extends SpecTask>(name: Name, ...argument: Parameters<Tasks[Name]>) {
    const result = (await this.page.call(name, ...argument)) as { fault?: Fault };
    if (result.fault) throw new Failure(result.fault);
    return result as Exclude<TaskResult<Name>, { fault: Fault }>;
  }

  /** Opens a page and enters play. */
  async newGame(
    label: string,
    { seed, start = this.spec.start ?? [] }: Beginning,
    onTitle?: () => Promise<void>,
  ): Promise<Entrance> {
    await this.open(label, { seed });
    await onTitle?.();
    const entrance = await this.enter({ mayRewind: true }, start);
    this.begun = this.lastBegun = { seed, start, entrance };
    return entrance;
  }

  /** The open page has come into play by another way, and may be put back to how the last new game began. */
  adoptPage(): void {
    if (this.lastBegun?.seed === this.bots.seed) this.begun = this.lastBegun;
  }

  /** The next check gets a page on which nothing has been played. */
  leavePage(): void {
    this.begun = undefined;
  }

  /**
   * A boot costs more than most checks do, so a check is first tried on the open page, put back to how play began.
   * That can only pass it: on false, the caller settles the matter in a new game.
   */
  async passesRewound(
    { seed, start = this.spec.start ?? [] }: Beginning,
    check: () => Promise<boolean>,
  ): Promise<boolean> {
    const { begun } = this;
    if (begun?.seed !== seed || !isDeepStrictEqual(begun.start, start)) return false;
    return this.passes(async () => (await this.call('rewind', begun.entrance)).rewound && check());
  }

  /** Tries a check on the open page as it is, with no finding if it fails. */
  async passes(check: () => Promise<boolean>): Promise<boolean> {
    const hasPassed = await this.pages.tentatively(() =>
      check().catch((error: unknown) => {
        if (error instanceof Failure || error instanceof PlayEnded) return false;
        throw error;
      }),
    );
    if (!hasPassed) this.begun = undefined;
    return hasPassed;
  }

  /** From the first screen into play. */
  async enter(arrival: Arrival = {}, steps: PlayStep[] = this.spec.start ?? []): Promise<Entrance> {
    const { failure, entrance } = await this.call('enter', { steps, bots: this.bots, ...arrival });
    if (failure) throw new Failure({ ...failure, message: `The way into play failed. ${failure.message}` });
    this.note(
      [],
      steps.flatMap((step) => ('tap' in step ? step.tap : [])),
    );
    return entrance;
  }

  /** Performs steps. After a reload it enters play again, and goes on measuring against the same baseline. */
  async perform(
    steps: PlayStep[],
    options: Partial<Script> & { baseline?: Json; start?: PlayStep[] } = {},
  ): Promise<Played> {
    const { baseline, start, ...script } = options;
    const total: Played = { framedMs: 0, skippedMs: 0, remarks: [] };
    for (let rest = steps; rest.length > 0;) {
      const reloadAt = rest.findIndex(reopens);
      const now = reloadAt < 0 ? rest : rest.slice(0, reloadAt);
      const { failure, framedMs, skippedMs, remarks, midway, used, scenes } = await this.call('perform', {
        bots: this.bots,
        ...script,
        steps: now,
      });
      this.note(scenes, used);
      this.midway ??= midway;
      if (failure) throw new Failure(failure);
      total.framedMs += framedMs;
      total.skippedMs += skippedMs;
      total.remarks.push(...remarks);
      if (reloadAt < 0) break;
      const reopening = rest[reloadAt];
      rest = rest.slice(reloadAt + 1);
      await this.page.reload(reopening && 'awayMs' in reopening ? reopening.awayMs : 0);
      const takesItsOwnWayIn = JSON.stringify(rest[0]) === JSON.stringify((start ?? this.spec.start)?.[0]);
      await this.enter({ isReturning: true }, takesItsOwnWayIn ? [] : start);
      await this.call('begin', { expect: [], baseline });
    }
    return total;
  }

  /** Waits for the expectations, and fails with those that do not come true. */
  async expect(expect: Condition[], { remarks = [] as string[], expectsRefusal = false } = {}) {
    const { failures, replay, ...result } = await this.call('conclude', { expect, expectsRefusal });
    const [first, ...others] = failures;
    if (!first) return result;
    const hint = first.hint ?? (remarks.length > 0 ? remarks.join(' ') : undefined);
    const message = [first, ...others.filter(({ code }) => code === first.code)]
      .map((fault) => fault.message)
      .join(' ');
    throw new Failure({ ...first, message, hint, replay }, ...others.filter(({ code }) => code !== first.code));
  }

  private note(scenes: string[], controls: string[] = []): void {
    for (const scene of scenes) this.seen.scenes.add(scene);
    for (const control of controls) this.seen.controls.add(control);
  }

  async inspectLayout(where: string): Promise<void> {
    const { faults, scenes } = await this.call('inspectLayout');
    this.note(scenes);
    const unseen = faults.filter(({ message }) => !this.layout.has(withoutNumbers(message)));
    const label = `layout ${where}`;
    const picture = unseen.length > 0 && (await this.picture(label));
    const place = picture ? `in the picture "${label}"` : where;
    for (const fault of unseen) {
      const finding = this.toFinding({ ...fault, message: `${fault.message.slice(0, -1)} (${place}).` });
      this.layout.set(withoutNumbers(fault.message), { ...finding, ...picture });
    }
  }

  /** Keeps a picture of the screen, and gives its hash. */
  async photograph(label: string): Promise<string> {
    this.album.add(await this.call('look'));
    return (await this.page.screenshot(label)).hash;
  }

  wantsPictureOf = (screen: Features) => this.scenarioPictures < MAX_SCENARIO_PICTURES && this.album.lacks(screen);

  /** Keeps a picture of a scenario's screen, if it is still unlike every other once it has come to rest. */
  async photographIfNew(label: string): Promise<void> {
    if (!this.wantsPictureOf(await this.call('look')) || !this.wantsPictureOf(await this.call('settleAndLook'))) return;
    this.scenarioPictures++;
    await this.photograph(label);
  }

  /** Runs one check, and gives its findings. Those of a failure in play come with a picture of it. */
  async findingsOf(check: () => Promise<unknown>, pictureLabel?: string): Promise<Finding[]> {
    try {
      await check();
      return [];
    } catch (error) {
      if (error instanceof PlayEnded) {
        this.begun = undefined;
        return [
          { code: 'play-ended', message: `${error.message} Mend what the errors, boot and loop gates report first.` },
        ];
      }
      if (!(error instanceof Failure)) throw error;
      const picture = pictureLabel && (await this.picture(pictureLabel));
      return error.faults.map((fault) => ({ ...this.toFinding(fault), ...picture }));
    }
  }

  toFinding({ code, message, hint, stack, subject, replay }: Fault): Finding {
    // A kit draws every label, so the words lead to the game's own line where the stack does not.
    const place = (subject ? this.source.findText(subject) : undefined) ?? this.source.locate(stack);
    return { code, message, ...place, ...(hint && { hint }), ...(replay?.length && { replay }) };
  }

  private async picture(label: string): Promise<Pick<Finding, 'screenshot' | 'atMs'> | undefined> {
    if (this.pictures++ >= MAX_FAILURE_PICTURES) return undefined;
    try {
      const { hash, atMs } = await this.page.screenshot(label);
      return { screenshot: hash, atMs };
    } catch (error) {
      if (error instanceof PlayEnded) return undefined;
      throw error;
    }
  }
}

const withoutNumbers = (message: string) => message.replaceAll(/\d+/g, '');
