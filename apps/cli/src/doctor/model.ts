import { createModel, ModelError, type Message, type ModelReply, type ToolResult } from '@ninegate/agent';
import { Policy, profileOf, routeFieldsOf } from '@ninegate/contracts';
import { messageOf } from '../failure.js';
import { hasModel, NO_MODEL, type Env } from '../settings.js';
import { ok, skipped, type Check, type Finding } from './check.js';

const STAGES = ['Model address', 'Model key', 'Tool calls', 'Thinking round trip'];
const TIMEOUT_MS = 120_000;
const MAX_TOKENS = 4096;

const TOOL = {
  name: 'look_up_score',
  description: "Returns a player's high score.",
  inputSchema: { type: 'object', properties: { player: { type: 'string' } }, required: ['player'] },
};
const QUESTION: Message = {
  role: 'user',
  content: [{ type: 'text', text: "Use the tool to find player one's high score." }],
};

export const modelName = (env: Env): string => env.NINEGATE_MODEL || 'MiniMax-M3';

const failed = (detail: string, fix: string): Finding => ({ status: 'failed', detail, fix });

/** The same client, protocol and kind of thinking that a run would use. */
function caller(env: Env, policy: Policy | undefined, signal: AbortSignal) {
  const name = modelName(env);
  const model = createModel({
    baseUrl: env.NINEGATE_MODEL_BASE_URL!,
    apiKey: env.NINEGATE_MODEL_API_KEY!,
    model: name,
    maxTokens: MAX_TOKENS,
    ...routeFieldsOf(profileOf(policy ?? Policy.parse({}), name)),
  });
  const request = {
    agent: 'doctor',
    purpose: 'doctor',
    system: '',
    tools: [TOOL],
    toolChoice: 'auto',
    maxTokens: MAX_TOKENS,
  } as const;
  return (messages: Message[]) =>
    model.call(
      { ...request, turn: messages.length, messages },
      { signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) },
    );
}

/** Which stage a refused first call got as far as. */
function explainRefusal(error: unknown, address: Finding): Finding[] {
  const status = error instanceof ModelError ? error.facts.status : undefined;
  const detail = messageOf(error);
  if (status === undefined || status < 400 || status === 404 || status === 405) {
    return [
      failed(detail, "Set NINEGATE_MODEL_BASE_URL to the provider's Anthropic-style address, before /v1/messages."),
    ];
  }
  if (status >= 401 && status <= 403) {
    return [
      address,
      failed(detail, 'Check NINEGATE_MODEL_API_KEY: it may be wrong, used up, or barred from this model.'),
    ];
  }
  const fix = 'Check that NINEGATE_MODEL is a name that the provider serves, and that the provider is up.';
  return [address, skipped('neither accepted nor refused'), failed(detail, fix)];
}

async function converse(env: Env, policy: Policy | undefined, signal: AbortSignal): Promise<Finding[]> {
  if (!hasModel(env)) return [failed('not set', NO_MODEL)];
  const address = ok(`${URL.parse(env.NINEGATE_MODEL_BASE_URL!)?.host} answers`);
  let ask: ReturnType<typeof caller>;
  let first: ModelReply;
  try {
    ask = caller(env, policy, signal);
    first = await ask([QUESTION]);
  } catch (error) {
    return explainRefusal(error, address);
  }

  const found = [address, ok('accepted')];
  const calls = first.blocks.filter((block) => block.type === 'tool_call');
  if (calls.length === 0) {
    return [
      ...found,
      failed(`${modelName(env)} answered without calling the tool`, 'Set NINEGATE_MODEL to a model that calls tools.'),
    ];
  }
  found.push(ok(`${modelName(env)} called the tool`));

  const results = calls.map(({ id, name }): ToolResult => ({
    type: 'tool_result',
    callId: id,
    name,
    state: 'success',
    content: [{ type: 'text', text: '4200' }],
  }));
  const channelFix =
    "Use the provider's own protocol from end to end: in new-api, an OpenAI-type channel drops thinking.";
  try {
    const reply: Message = { role: 'assistant', model: modelName(env), content: first.blocks };
    await ask([QUESTION, reply, { role: 'user', content: results }]);
  } catch (error) {
    return [...found, failed(messageOf(error), channelFix)];
  }
  if (first.blocks.some(({ type }) => type.endsWith('thinking')))
    return [...found, ok('its thinking was sent back and accepted')];
  return [...found, { status: 'warning', detail: 'the reply had no thinking to send back', fix: channelFix }];
}

/** Makes two small calls, straight to the provider. */
export async function checkModel(env: Env, policy: Policy | undefined, signal: AbortSignal): Promise<Check[]> {
  const findings = await converse(env, policy, signal);
  return STAGES.map((name, stage) => ({ name, ...(findings[stage] ?? skipped('not reached')) }));
}
