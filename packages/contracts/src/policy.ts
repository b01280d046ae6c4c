import { z } from 'zod';

/** No policy and no caller goes past these. */
const POLICY_CEILINGS = { rounds: 250, studioRounds: 40, repairsPerSystem: 20, outputTokens: 131_072 } as const;

export const PermissionMode = z.enum(['default', 'explore', 'accept_edits', 'bypass', 'dont_ask']);
export type PermissionMode = z.infer<typeof PermissionMode>;

export const AgentRole = z.enum(['leader', 'designer', 'writer', 'judge']);
export type AgentRole = z.infer<typeof AgentRole>;

const ModelName = z.string().min(1).max(100);

const route = (maxTokens: number) =>
  z
    .strictObject({
      /** The server's default model when absent. */
      model: ModelName.optional(),
      fallback: ModelName.optional(),
      maxTokens: z.int().min(1024).max(POLICY_CEILINGS.outputTokens).default(maxTokens),
    })
    .prefault({});

/** How to speak to one model, where it differs from MiniMax-M3. */
export const ModelProfile = z.strictObject({
  protocol: z.enum(['anthropic', 'openai']).default('anthropic'),
  thinking: z
    .union([z.enum(['adaptive', 'off']), z.strictObject({ budgetTokens: z.int().min(1024) })])
    .default('adaptive'),
  /** History is compacted as it nears this. */
  contextTokens: z.int().min(16_000).max(1_000_000).default(200_000),
  vision: z.boolean().default(true),
  /** For a provider that caches only what a request marks with `cache_control`. */
  cacheControl: z.boolean().optional(),
});
export type ModelProfile = z.infer<typeof ModelProfile>;

const PermissionRule = z.strictObject({
  tool: z.string().max(200),
  /** Matched against the call's paths. Every call matches when absent. */
  content: z.string().max(300).optional(),
  behavior: z.enum(['allow', 'ask', 'deny']),
});

/** What changes without a release. A run keeps the revision that it began with. */
export const Policy = z
  .strictObject({
    /** Each replaces the prompt that ships for that role. */
    prompts: z.partialRecord(AgentRole, z.string().min(1).max(50_000)).default({}),
    routes: z
      .strictObject({ leader: route(32_768), designer: route(16_384), writer: route(65_536), judge: route(4096) })
      .prefault({}),
    models: z.record(ModelName, ModelProfile).default({}),
    rounds: z.int().min(1).max(POLICY_CEILINGS.rounds).default(40),
    studioRounds: z.int().min(1).max(POLICY_CEILINGS.studioRounds).default(16),
    repairsPerSystem: z.int().min(1).max(POLICY_CEILINGS.repairsPerSystem).default(8),
    /** The largest budget that a caller may ask for one run. With none asked for, the ledger's default holds. */
    maxBudgetUsd: z.number().positive().max(10_000).default(50),
    /** False makes the studio's leader work alone. */
    team: z.boolean().default(true),
    approveDesign: z.boolean().default(false),
    scoreLooks: z.boolean().default(true),
    /** The most that a caller may choose, and the default. */
    permissionMode: PermissionMode.default('accept_edits'),
    permissionRules: z.array(PermissionRule).max(100).default([]),
    /** The operator's own skills, offered to every agent beside the kit's. */
    documents: z
      .array(
        z.strictObject({
          name: z.string().regex(/^[a-z0-9-]{1,64}$/),
          description: z.string().max(500),
          content: z.string().max(100_000),
        }),
      )
      .max(50)
      .default([]),
  })
  .meta({ id: 'Policy' });
export type Policy = z.infer<typeof Policy>;

/** What differs from MiniMax-M3 among the models that the ledger has list prices for. */
const KNOWN_PROFILES = new Map([['deepseek-v4-pro', ModelProfile.parse({ vision: false })]]);

export function profileOf(policy: Policy, model: string): ModelProfile {
  const configured = Object.hasOwn(policy.models, model) ? policy.models[model] : undefined;
  return configured ?? KNOWN_PROFILES.get(model) ?? ModelProfile.parse({});
}

/** A profile in the terms of the model client's route, so that `doctor` speaks to a model exactly as a run does. */
export const routeFieldsOf = ({ protocol, thinking, contextTokens, vision, cacheControl }: ModelProfile) => ({
  protocol,
  thinking:
    typeof thinking === 'object'
      ? ({ type: 'budget', tokens: thinking.budgetTokens } as const)
      : ({ type: thinking === 'off' ? 'disabled' : thinking } as const),
  contextWindow: contextTokens,
  images: vision,
  cacheControl,
});
