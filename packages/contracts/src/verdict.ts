import { z } from 'zod';
import { Requirement } from './play-spec.js';
import { Hash, Json } from './primitives.js';
import { Manifest } from './project.js';

/** Raised whenever a gate would judge the same inputs differently. It is part of every verify job's id. */
export const GATE_VERSION = 1;

export const L1_GATES = ['build', 'boot', 'errors', 'render', 'loop', 'input', 'endurance'] as const;
export const L2_GATES = ['mechanics', 'outcome', 'wiring', 'economy', 'save', 'layout', 'pacing'] as const;
export const GateId = z.enum([...L1_GATES, ...L2_GATES]);
export type GateId = z.infer<typeof GateId>;

/** `types` only type-checks and bundles; `quick` adds the boot and the first screen; `full` plays. */
export const VerifyMode = z.enum(['types', 'quick', 'full']);
export type VerifyMode = z.infer<typeof VerifyMode>;

export const Finding = z.object({
  /** Stable, such as `missing-texture`. */
  code: z.string(),
  message: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
  hint: z.string().optional(),
  /** The short input sequence that repeats it, a step a line. */
  replay: z.array(z.string()).optional(),
  /** The scenario, and the designed system, that it is about. */
  scenario: z.string().optional(),
  system: z.string().optional(),
  atMs: z.number().optional(),
  screenshot: Hash.optional(),
});
export type Finding = z.infer<typeof Finding>;

export const CheckStatus = z.enum(['passed', 'failed', 'skipped']);
export type CheckStatus = z.infer<typeof CheckStatus>;

export const GateResult = z.object({
  id: GateId,
  layer: z.enum(['L1', 'L2']),
  status: CheckStatus,
  findings: z.array(Finding),
  /** Why it was skipped. */
  reason: z.string().optional(),
});
export type GateResult = z.infer<typeof GateResult>;

export const Screenshot = z.object({
  label: z.string(),
  atMs: z.number(),
  hash: Hash,
  mediaType: z.enum(['image/png', 'image/jpeg', 'image/webp']),
});
export type Screenshot = z.infer<typeof Screenshot>;

export const RequirementResult = Requirement.extend({ status: z.enum(['met', 'unmet', 'unchecked']) });
export type RequirementResult = z.infer<typeof RequirementResult>;

/** A player's browser storage after play, and the state that it held: what the next version must still load. */
export const PlayerSave = z.object({ storage: z.record(z.string(), z.string()), state: Json });
export type PlayerSave = z.infer<typeof PlayerSave>;

export const EconomyCurve = z.object({
  bot: z.string(),
  path: z.string(),
  /** Pairs of game minute and value. */
  points: z.array(z.tuple([z.number(), z.number()])),
});
export type EconomyCurve = z.infer<typeof EconomyCurve>;

export const Verdict = z
  .object({
    /** L1 alone decides, over the gates that the mode runs. */
    passed: z.boolean(),
    mode: VerifyMode,
    seed: z.int(),
    gateVersion: z.int(),
    gates: z.array(GateResult),
    traceHash: z.string(),
    timing: z.object({ wallMs: z.number(), gameMs: z.number() }),
    screenshots: z.array(Screenshot),
    /** The screenshot that shows the game in play at its best. */
    cover: Hash.optional(),
    requirements: z.array(RequirementResult),
    scenarios: z.array(z.object({ id: z.string(), status: CheckStatus })),
    /** What never happened in play: scenes not reached, controls not used. */
    neverHappened: z.array(z.string()),
    /** Worth knowing, but no fault: a blocked outside font. */
    notes: z.array(z.string()),
    curves: z.array(EconomyCurve),
    save: PlayerSave.optional(),
    /** The playable files that were judged, with `index.html` at the top. Absent when nothing could be bundled. */
    bundle: Manifest.optional(),
  })
  .meta({ id: 'Verdict' });
export type Verdict = z.infer<typeof Verdict>;
