import {
  type Finding,
  type GateId,
  type Json,
  L2_GATES,
  parsePlaySpec,
  type PlayerSave,
  PlaySpec,
  PROJECT_PATHS,
  type ProjectFiles,
  type Verdict,
} from '@ninegate/contracts';
import { readText } from '../build/project.js';
import type { SourceFinder } from '../gates/source-finder.js';
import type { TaskResult } from '../play/session.js';
import { DesignPlay, type Pages } from './design-play.js';
import { codeOf, missingInterface } from './interface.js';
import { judgeMechanics, repeatMechanics } from './mechanics.js';
import { judgeOutcome } from './outcome.js';
import { judgePacing } from './pacing.js';
import { type GateOutcome, requirementResults, toGate } from './results.js';
import { judgeContent, judgeEconomy, judgeWiring } from './rules.js';
import { judgeDamagedSave, judgeOldSave, judgeSave } from './save.js';
import { endingOf } from './spec-reading.js';
import { tour, tourPhone } from './tour.js';

export interface DesignRequest extends Pages {
  /** Asks the page that is still open from earlier play, which saves a boot. */
  survey: (paths: string[]) => Promise<TaskResult<'survey'> | undefined>;
  source: SourceFinder;
  files: ProjectFiles;
  seed: number;
  isQuick: boolean;
  /** Without one, the project's own is used, if it has one. */
  spec?: PlaySpec;
  previousSave?: PlayerSave;
}

export interface DesignVerdict extends Pick<
  Verdict,
  'gates' | 'requirements' | 'scenarios' | 'curves' | 'save' | 'cover' | 'notes'
> {
  /** What the spec's plays reached, which exploring may not have. */
  seen?: { scenes: string[]; controls: string[]; beganAgain: boolean };
}

type Outcomes = Partial<Record<GateId, GateOutcome>>;

/** Far enough from the verdict's seed that neighbouring verdicts share none. */
export const SECOND_SEED_OFFSET = 1_000_003;
const NO_SPEC = PlaySpec.parse({});
const NO_PROBE = 'The game has no probe.';

function chooseSpec({ spec, files }: Pick<DesignRequest, 'spec' | 'files'>): { spec: PlaySpec; problems: Finding[] } {
  const text = readText(files, PROJECT_PATHS.playSpec);
  if (spec || text === undefined) return { spec: spec ?? NO_SPEC, problems: [] };
  const parsed = parsePlaySpec(text);
  if (parsed.kind === 'parsed') return { spec: parsed.spec, problems: [] };
  const problems = parsed.problems.map((message) => ({ code: 'invalid-spec', message, file: PROJECT_PATHS.playSpec }));
  return { spec: NO_SPEC, problems };
}

function readsState({ scenarios, outcome }: PlaySpec): boolean {
  const routes = [outcome?.goal ?? [], outcome?.failure ?? []].flat();
  return scenarios.some(({ given }) => given) || [...scenarios, ...routes].some((each) => endingOf(each).length > 0);
}

function assemble(spec: PlaySpec, outcomes: Outcomes, otherwise: string): DesignVerdict {
  const checks = Object.values(outcomes).flatMap((outcome) => outcome.checks ?? []);
  const statusOf = (id: string) => {
    const check = outcomes.mechanics?.checks?.find((each) => each.id === id);
    return check ? (check.findings.length > 0 ? 'failed' : 'passed') : 'skipped';
  };
  return {
    gates: L2_GATES.map((id) => toGate(id, outcomes[id] ?? { skipped: otherwise }, spec)),
    requirements: requirementResults(spec, checks),
    scenarios: spec.scenarios.map(({ id }) => ({ id, status: statusOf(id) })),
    curves: [],
    notes: [],
  };
}

/** For a game that was not played: every gate skipped, and every requirement unchecked. */
export const unjudgedDesign = (request: Pick<DesignRequest, 'spec' | 'files'>, reason: string): DesignVerdict =>
  assemble(chooseSpec(request).spec, {}, reason);

/** Judges a game that boots against its play spec. */
export async function judgeDesign(request: DesignRequest): Promise<DesignVerdict> {
  const { spec, problems } = chooseSpec(request);
  if (problems.length > 0)
    return assemble(spec, { mechanics: { findings: problems } }, 'The play spec could not be read.');

  const survey = await request.survey(Object.keys(spec.state));
  const offered = survey && !survey.fault ? survey : undefined;
  if (request.isQuick) {
    const reason = 'A quick check does not play.';
    const findings = offered && spec !== NO_SPEC ? missingInterface(spec, offered, request.files) : [];
    return assemble(spec, { mechanics: { findings, skipped: reason } }, reason);
  }
  if (!offered?.hasProbe && spec === NO_SPEC) return assemble(spec, {}, 'The game has no play spec and no probe.');
  if (!offered?.hasProbe && readsState(spec)) return assemble(spec, {}, NO_PROBE);

  const play = new DesignPlay(request, request.source, spec, request.seed);
  let start: Json = null;
  const blocked = await play.findingsOf(async () => {
    // Exploring has taken pictures of these two.
    const inspect = async (where: string) => {
      await play.inspectLayout(where);
      play.album.add(await play.call('look'));
    };
    const onTitle = () => inspect('on the first screen');
    ({ state: start } = await play.newGame('the checks of the design', { seed: play.seed }, onTitle));
    await inspect('as play begins');
  }, 'the way into play');
  if (blocked.length === 0) return playGates(play, start, offered ?? {}, request);

  const reason = 'Play could not be entered.';
  const checks = spec.scenarios.map(({ id, covers }) => ({ id, covers, findings: blocked }));
  const mechanics = checks.length > 0 ? { checks } : { findings: blocked };
  return assemble(spec, { mechanics, layout: { findings: [...play.layout.values()], skipped: reason } }, reason);
}

/** In an order that lets each gate go on with the page that the last one left. `start` is the open page's state. */
async function playGates(
  play: DesignPlay,
  start: Json,
  { hasProbe, canLoad, canFork }: Partial<Record<'hasProbe' | 'canLoad' | 'canFork', boolean>>,
  { files, previousSave }: DesignRequest,
): Promise<DesignVerdict> {
  const { spec } = play;
  const secondSeed = play.seed + SECOND_SEED_OFFSET;
  const content = await judgeContent(play);
  const wires = canFork ? await judgeWiring(play, start) : [];
  const audit = spec.economy && canFork ? await judgeEconomy(play, start, spec.economy) : undefined;
  const { save, ...saving } = hasProbe
    ? await judgeSave(play, start)
    : { skipped: NO_PROBE, save: undefined, findings: [] };
  const pacing = await judgePacing(play);
  const firstScenarios = await judgeMechanics(play);
  const { notes: outcomeNotes, ...outcome } = await judgeOutcome(play, secondSeed, audit?.hasMetGoal);
  const late = canLoad ? (play.midway ?? save?.state) : undefined;
  const { cover, view } = late ? await tour(play, late, secondSeed) : {};
  play.leavePage();
  const damagedSave = save ? await judgeDamagedSave(play, save, secondSeed) : [];
  const scenarios = await repeatMechanics(play, firstScenarios, secondSeed);
  if (late && view?.fillsWindow) await tourPhone(play, late, view.isLandscape);
  const oldSave = previousSave && hasProbe ? await judgeOldSave(play, previousSave, start, codeOf(files)) : [];

  const unplayed = (isInSpec: boolean, part: string): GateOutcome => ({
    skipped: isInSpec ? 'The game has no probe that can fork its rules.' : `The play spec has no ${part}.`,
  });
  const outcomes: Outcomes = {
    mechanics: scenarios.length > 0 ? { checks: scenarios } : unplayed(false, 'scenarios'),
    outcome: { ...outcome, findings: content.findings },
    wiring: wires.length > 0 ? { checks: wires } : unplayed(spec.wiring.length > 0, 'wiring'),
    economy: audit ?? unplayed(!!spec.economy, 'economy'),
    save: { ...saving, findings: [...(saving.findings ?? []), ...oldSave, ...damagedSave] },
    layout: { findings: [...play.layout.values()] },
    pacing,
  };
  const { scenes, controls, beganAgain } = play.seen;
  return {
    ...assemble(spec, outcomes, ''),
    curves: audit?.curves ?? [],
    notes: [...(audit?.notes ?? []), ...outcomeNotes, ...content.notes],
    ...(save && { save }),
    ...(cover && { cover }),
    seen: { scenes: [...scenes], controls: [...controls], beganAgain },
  };
}
