import { z } from 'zod';
import { PermissionMode } from './policy.js';
import { Hash, Id, Json } from './primitives.js';
import { LooksScore, Phase, Question, RequirementCounts, RunResult } from './run.js';
import { CheckStatus, GateId, VerifyMode } from './verdict.js';

const Task = z.looseObject({ id: z.string(), subject: z.string(), state: z.string() });

/** As the Agent Service shows a mode. The rules are policy's, which a caller does not see. */
export const permissionContextOf = (mode: PermissionMode) => ({
  mode,
  working_directories: {},
  allow_rules: {},
  deny_rules: {},
  ask_rules: {},
});

/** The value of each `CUSTOM` event, by its name. The gateway adds `playUrl`. */
const CUSTOM_EVENTS = {
  phase: z.object({ phase: Phase }),
  /** After each model call, the designers' too. */
  cost: z.object({ agent: z.string(), callUsd: z.number(), totalUsd: z.number(), rounds: z.int() }),
  designer: z.object({ name: z.string(), state: z.enum(['working', 'reported', 'failed']), text: z.string() }),
  design: z.object({ title: z.string(), summary: z.string(), revision: z.int(), requirements: z.int() }),
  files: z.object({ changed: z.array(z.string()), removed: z.array(z.string()) }),
  verdict: z.object({
    mode: VerifyMode,
    passed: z.boolean(),
    verdictHash: Hash,
    gates: z.array(z.object({ id: GateId, status: CheckStatus, findings: z.int() })),
    requirements: RequirementCounts,
  }),
  /** The newest build that boots. */
  preview: z.object({ bundleHash: Hash, playUrl: z.string().optional() }),
  looks: LooksScore,
  version: z.object({ version: z.int(), bundleHash: Hash, published: z.boolean(), playUrl: z.string().optional() }),
  question: Question,
  /** Just before `REPLY_END`. */
  result: RunResult,
  state_updated: z.object({
    tasks_context: z.object({ tasks: z.array(Task) }),
    permission_context: z.looseObject({ mode: PermissionMode }),
  }),
  team_updated: z.object({}),
} as const;
export type CustomEventName = keyof typeof CUSTOM_EVENTS;
export type CustomEventValue<Name extends CustomEventName> = z.infer<(typeof CUSTOM_EVENTS)[Name]>;
type CustomEventBody = {
  [Name in CustomEventName]: { type: 'CUSTOM'; name: Name; value: CustomEventValue<Name> };
}[CustomEventName];

const CustomEventBody = z
  .object({ type: z.literal('CUSTOM'), name: z.string(), value: z.record(z.string(), z.unknown()) })
  .pipe(z.custom<CustomEventBody>());

export const ToolCallBlock = z.looseObject({
  type: z.literal('tool_call'),
  id: z.string(),
  name: z.string(),
  input: z.string(),
  state: z.string().optional(),
});
export type ToolCallBlock = z.infer<typeof ToolCallBlock>;

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });
const block = { block_id: z.string() };
const call = { tool_call_id: z.string() };

/** AgentScope's events, without the fields that the log stamps on each. */
export const ReplyEventBody = z.discriminatedUnion('type', [
  event('REPLY_START', { session_id: Id, name: z.string(), role: z.literal('assistant') }),
  event('REPLY_END', {
    session_id: Id,
    finished_reason: z.enum(['completed', 'interrupted', 'exceed_max_iters', 'error']),
    error: z.object({ type: z.string(), message: z.string() }).nullable(),
  }),
  event('MODEL_CALL_START', { model_name: z.string() }),
  event('MODEL_CALL_END', {
    input_tokens: z.int(),
    output_tokens: z.int(),
    cache_input_tokens: z.int(),
    cache_creation_input_tokens: z.int(),
  }),
  event('TEXT_BLOCK_START', block),
  event('TEXT_BLOCK_DELTA', { ...block, delta: z.string() }),
  event('TEXT_BLOCK_END', block),
  event('THINKING_BLOCK_START', block),
  event('THINKING_BLOCK_DELTA', { ...block, delta: z.string() }),
  event('THINKING_BLOCK_END', block),
  event('HINT_BLOCK', { ...block, source: z.string(), hint: z.string() }),
  event('TOOL_CALL_START', { ...call, tool_call_name: z.string() }),
  event('TOOL_CALL_DELTA', { ...call, delta: z.string() }),
  event('TOOL_CALL_END', call),
  event('TOOL_RESULT_START', { ...call, tool_call_name: z.string() }),
  event('TOOL_RESULT_TEXT_DELTA', { ...call, delta: z.string() }),
  event('TOOL_RESULT_END', { ...call, state: z.enum(['success', 'error', 'interrupted', 'denied']) }),
  event('EXCEED_MAX_ITERS', { name: z.string() }),
  event('REQUIRE_USER_CONFIRM', { tool_calls: z.array(ToolCallBlock) }),
  event('REQUIRE_EXTERNAL_EXECUTION', { tool_calls: z.array(ToolCallBlock) }),
  event('USER_CONFIRM_RESULT', {
    confirm_results: z.array(z.object({ confirmed: z.boolean(), tool_call: ToolCallBlock })),
  }),
  event('EXTERNAL_EXECUTION_RESULT', { execution_results: z.array(z.record(z.string(), Json)) }),
]);

export type RunEventBody = z.infer<typeof ReplyEventBody> | CustomEventBody;

/** One run is one reply, so `reply_id` is the run's id. `metadata.agent` names the agent that acted. */
const Stamp = z.object({
  id: z.string(),
  created_at: z.string(),
  reply_id: Id,
  metadata: z.object({ agent: z.string().optional() }),
});

export const RunEvent = z.intersection(z.union([ReplyEventBody, CustomEventBody]), Stamp);
export type RunEvent = RunEventBody & z.infer<typeof Stamp>;

/** The name that every reply goes by. */
export const REPLY_NAME = 'Ninegate';

/** The wire format's timestamp: UTC, with no zone. */
export const zonelessTime = (ms: number): string => new Date(ms).toISOString().slice(0, -1);

/**
 * Text as the model writes it. It is never stored: the finished block follows whole, under the same `blockId`, unless
 * the attempt fails. `offset` is the length of the block's text before this piece.
 */
export const LiveDelta = z.object({
  runId: Id,
  agent: z.string(),
  blockId: z.string(),
  kind: z.enum(['text', 'thinking', 'tool_call']),
  offset: z.int(),
  delta: z.string(),
});
export type LiveDelta = z.infer<typeof LiveDelta>;
