import {
  type Finding,
  type GateId,
  L2_GATES,
  parsePlaySpec,
  type PlayerSave,
  PlaySpec,
  PROJECT_PATHS,
  type ProjectFiles,
  type Verdict,
} from '@ninegate/contracts';
import { readText } from '../build/project.js';
import type { SourceFinder } from '../gates/findings.js';
import type { Entrance } from '../page/spec/scenario.js';
import type { OpenPlay, TaskResult } from '../play/session.js';
import { DesignPlay, endingOf } from './design-play.js';
import { missingInterface } from './interface.js';
import { judgeMechanics } from './mechanics.js';
import { judgeOutcome } from './outcome.js';
import { judgePacing } from './pacing.js';
import { type GateOutcome, requirementResults, toGate } from './results.js';
import { judgeEconomy, judgeWiring } from './rules.js';
import { judgeSave } from './save.js';

export interface DesignRequest {
  open: OpenPlay;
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

export type DesignVerdict = Pick<Verdict, 'gates' | 'requirements' | 'scenarios' | 'curves' | 'save'>;

type Outcomes = Partial<Record<GateId, GateOutcome>>;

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
  };
}

/** For a game that was not played: every gate skipped, and every requirement unchecked. */
export const unjudgedDesign = (request: Pick<DesignRequest, 'spec' | 'files'>, reason: string): DesignVerdict =>
  assemble(chooseSpec(request).spec, {}, reason);

/** Judges a game that boots against its play spec. */
export async function judgeDesign(request: DesignRequest): Promise<DesignVerdict> {
  const { open, survey, source, files, seed, isQuick, previousSave } = request;
  const { spec, problems } = chooseSpec(request);
  const play = new DesignPlay(open, source, spec, seed);
  if (problems.length > 0)
    return assemble(spec, { mechanics: { findings: problems } }, 'The play spec could not be read.');
  if (isQuick) {
    const reason = 'A quick check does not play.';
    const offered = spec === NO_SPEC ? undefined : await survey(Object.keys(spec.state));
    const findings = offered && !offered.fault ? missingInterface(spec, offered, files) : [];
    return assemble(spec, { mechanics: { findings, skipped: reason } }, reason);
  }

  if (spec === NO_SPEC) {
    const offered = await survey([]);
    if (!offered || offered.fault || !offered.hasProbe)
      return assemble(spec, {}, 'The game has no play spec and no probe.');
  }

  let game: { hasProbe: boolean; canFork: boolean } = { hasProbe: false, canFork: false };
  let entrance: Entrance = { state: null, screen: '' };
  const isBlind = () => !game.hasProbe && readsState(spec);
  const blocked = await play.findingsOf(async () => {
    await play.open('the way into play');
    game = await play.call('survey', []);
    if (isBlind()) return;
    await play.inspectLayout('on the first screen');
    entrance = await play.enter();
    await play.inspectLayout('as play begins');
  }, 'The way into play');
  if (blocked.length === 0 && isBlind()) return assemble(spec, {}, NO_PROBE);

  const layout = () => ({ findings: [...play.layout.values()] });
  if (blocked.length > 0) {
    const reason = 'Play could not be entered.';
    const checks = spec.scenarios.map(({ id, covers }) => ({ id, covers, findings: blocked }));
    const mechanics = checks.length > 0 ? { checks } : { findings: blocked };
    return assemble(spec, { mechanics, layout: { ...layout(), skipped: reason } }, reason);
  }

  const absent = (what: string): GateOutcome => ({ skipped: `The play spec has no ${what}.` });
  const noFork: GateOutcome | undefined = game.canFork
    ? undefined
    : { skipped: 'The game has no probe that can fork its rules.' };
  const wiring =
    spec.wiring.length === 0 ? absent('wiring') : (noFork ?? { checks: await judgeWiring(play, entrance.state) });
  const audit = spec.economy && game.canFork ? await judgeEconomy(play, entrance.state, spec.economy) : undefined;
  const economy = audit ?? (spec.economy ? noFork : absent('economy'));
  const mechanics =
    spec.scenarios.length === 0 ? absent('scenarios') : { checks: await judgeMechanics(play, entrance) };
  const routes = await judgeOutcome(play);
  const outcome = routes.length === 0 ? absent('outcome') : { checks: routes };
  const save = game.hasProbe ? await judgeSave(play, previousSave) : { skipped: NO_PROBE, save: undefined };
  const pacing = await judgePacing(play);

  return {
    ...assemble(spec, { mechanics, outcome, wiring, economy, save, layout: layout(), pacing }, ''),
    curves: audit?.curves ?? [],
    ...(save.save && { save: save.save }),
  };
}
