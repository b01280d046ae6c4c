import { isDeepStrictEqual } from 'node:util';
import type { Finding, PlayStep, Scenario } from '@ninegate/contracts';
import type { Entrance, Span } from '../page/spec/scenario.js';
import { PlayEnded } from '../play/session.js';
import { type DesignPlay, Failure, isInput } from './design-play.js';
import type { Check } from './results.js';
import { inputMattered, testsRefusal, vacuous } from './twin.js';

/** Far enough from the verdict's seed that neighbouring verdicts share none. */
const SECOND_SEED_OFFSET = 1_000_003;
/** A twin on a used page runs on, since a timer there is not in the same phase as it was for the scenario. */
const TWIN_OVERRUN_MS = 3000;

interface Case extends Scenario {
  start: PlayStep[];
  expectsRefusal: boolean;
  needsTwin: boolean;
}

function toCase(scenario: Scenario, specStart: PlayStep[] | undefined): Case {
  const [first, ...rest] = scenario.steps;
  // A twin that also left out the way into play would fail whatever the action did.
  const opensPlay =
    !specStart &&
    first &&
    'tap' in first &&
    /^(start|play|begin|new.?game|开始)/i.test(first.tap) &&
    rest.some(isInput);
  const [start, steps] = opensPlay ? [[first], rest] : [scenario.fromTitle ? [] : (specStart ?? []), scenario.steps];
  const expectsRefusal = testsRefusal(scenario.expect, scenario.given);
  return { ...scenario, start, steps, expectsRefusal, needsTwin: !expectsRefusal && steps.some(isInput) };
}

/**
 * Plays scenarios. A boot costs more than most scenarios do, so each is first tried on the page that is open, put back
 * to how play began. That can only pass a scenario: any doubt is settled on a page of its own.
 */
class ScenarioRunner {
  constructor(
    private readonly play: DesignPlay,
    private readonly seed: number,
    private readonly isFirstSeed: boolean,
    /** How the open page came into play, if it can be used again. */
    private reusable?: { start: PlayStep[]; entrance: Entrance },
  ) {}

  async judge(scenario: Case): Promise<Finding[]> {
    if (await this.passesOnUsedPage(scenario)) return [];
    const findings = await this.play.findingsOf(() => this.playAlone(scenario), `Scenario ${scenario.id}`);
    if (findings.length > 0) this.reusable = undefined;
    return findings;
  }

  private async passesOnUsedPage(scenario: Case): Promise<boolean> {
    try {
      if (!(await this.rewind(scenario))) return false;
      const { span, heldAlready } = await this.playSteps(scenario);
      const mayBeLeftOver = scenario.expect.some((condition, index) => 'text' in condition && heldAlready[index]);
      return !mayBeLeftOver && (await this.clearsQuickTwin(scenario, span));
    } catch (error) {
      if (error instanceof Failure || error instanceof PlayEnded) return false;
      throw error;
    }
  }

  private async playAlone(scenario: Case): Promise<void> {
    await this.openPage(scenario, `scenario ${scenario.id}`);
    const { span, values } = await this.playSteps(scenario);
    if (await this.clearsQuickTwin(scenario, span)) return;

    await this.openPage(scenario, `the twin of scenario ${scenario.id}`);
    await this.play.call('begin', scenario);
    const twin = await this.play.call('playTwin', { expect: scenario.expect, span });
    if (!inputMattered(scenario.expect, values, twin)) throw new Failure(vacuous(`scenario "${scenario.id}"`));
  }

  private async openPage({ start }: Case, label: string): Promise<void> {
    this.reusable = undefined;
    await this.play.open(label, { seed: this.seed });
    const entrance = await this.play.enter(start);
    this.reusable = { start, entrance };
  }

  private async rewind({ start, fromTitle }: Case): Promise<boolean> {
    // Nothing but a boot leads back to the title.
    const startsAtTitle = fromTitle ?? (start.length === 0 && !this.play.spec.start);
    if (startsAtTitle || !this.reusable || !isDeepStrictEqual(this.reusable.start, start)) return false;
    return (await this.play.call('rewind', this.reusable.entrance)).rewound;
  }

  private async playSteps(scenario: Case) {
    const { play } = this;
    const { steps, start, expect, expectsRefusal } = scenario;
    const { baseline, heldAlready } = await play.call('begin', scenario);
    const { remarks, ...performed } = await play.perform(steps, { baseline, start, expectsRefusal });
    const { values, framedMs } = await play.expect(expect, { remarks, expectsRefusal });
    if (this.isFirstSeed) await play.inspectLayout(`after scenario ${scenario.id}`);
    return { span: { ...performed, framedMs: performed.framedMs + framedMs }, values, heldAlready };
  }

  /** True if some expectation never holds on this page without input. */
  private async clearsQuickTwin(scenario: Case, span: Span): Promise<boolean> {
    if (!scenario.needsTwin || !this.isFirstSeed) return true;
    if (!(await this.rewind(scenario))) return false;
    await this.play.call('begin', scenario);
    const longer = { ...span, framedMs: span.framedMs + TWIN_OVERRUN_MS };
    return (await this.play.call('playTwin', { expect: scenario.expect, span: longer })).everHeld.includes(false);
  }
}

/** `entrance` is that of the open page, which has just come into play. */
export async function judgeMechanics(play: DesignPlay, entrance: Entrance): Promise<Check[]> {
  const { spec, seed } = play;
  const results = spec.scenarios.map((scenario) => ({
    scenario: toCase(scenario, spec.start),
    findings: [] as Finding[],
  }));

  for (const each of [seed, seed + SECOND_SEED_OFFSET]) {
    const runner = new ScenarioRunner(
      play,
      each,
      each === seed,
      each === seed ? { start: spec.start ?? [], entrance } : undefined,
    );
    for (const result of results.filter(({ findings }) => findings.length === 0)) {
      const { given } = result.scenario;
      const setting = [
        `a new game on seed ${each}`,
        ...(given ? [`once in play, load ${JSON.stringify(given).slice(0, 300)}`] : []),
      ];
      const luck = each === seed ? '' : ' It holds on another seed, so it depends on chance.';
      result.findings = (await runner.judge(result.scenario)).map((finding) => ({
        ...finding,
        message: finding.message + luck,
        replay: [...setting, ...(finding.replay ?? [])],
      }));
    }
  }
  return results.map(({ scenario: { id, covers }, findings }) => ({ id, covers, findings }));
}
