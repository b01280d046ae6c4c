import { appendEvent, AssistantMsg } from '@agentscope-ai/agentscope/message';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { foldReply } from './fold-reply.js';

const id = fc.constantFrom('a', 'b');
const text = fc.string({ unit: 'grapheme', maxLength: 4 });
const call = id.map((id) => ({ type: 'tool_call', id, name: 'tool', input: '' }));
const of = (types, fields = {}) => fc.record({ type: fc.constantFrom(...types), ...fields });
const phases = (kind) => ['START', 'DELTA', 'END'].map((phase) => `${kind}_${phase}`);

const anyEvent = fc.oneof(
  of([...phases('TEXT_BLOCK'), ...phases('THINKING_BLOCK')], { block_id: id, delta: text }),
  of([...phases('TOOL_CALL'), 'TOOL_RESULT_START', 'TOOL_RESULT_TEXT_DELTA', 'TOOL_RESULT_END'], {
    tool_call_id: id,
    tool_call_name: text,
    delta: text,
    state: fc.constantFrom('success', 'denied'),
  }),
  of(['HINT_BLOCK'], { block_id: id, hint: text, source: text }),
  of(['REQUIRE_USER_CONFIRM', 'REQUIRE_EXTERNAL_EXECUTION'], { tool_calls: fc.tuple(call) }),
  of(['USER_CONFIRM_RESULT'], { confirm_results: fc.tuple(fc.record({ confirmed: fc.boolean(), tool_call: call })) }),
  of(['EXTERNAL_EXECUTION_RESULT'], {
    execution_results: fc.tuple(of(['tool_result'], { id, name: text, output: text })),
  }),
  of(['MODEL_CALL_END'], { input_tokens: fc.nat(99), output_tokens: fc.nat(99) }),
  of(['REPLY_START', 'REPLY_END', 'CUSTOM'], { finished_reason: fc.constant('completed'), error: fc.constant(null) }),
);

/** The reducer makes up an id for each tool's output. */
const comparable = (message) =>
  JSON.parse(JSON.stringify(message), (key, value) =>
    key === 'output' && Array.isArray(value) ? value.map((part) => ({ ...part, id: '' })) : value,
  );

it("agrees with AgentScope's reducer on any events in any order", async () => {
  const warn = vi.spyOn(console, 'warn').mockReturnValue();
  const agrees = fc.asyncProperty(fc.array(anyEvent, { maxLength: 60, size: 'max' }), async (bodies) => {
    const events = [{ type: 'REPLY_START' }, ...bodies].map((body, seq) => ({
      ...body,
      id: `e${seq}`,
      reply_id: 'r',
      created_at: `t${seq}`,
      metadata: { seq },
    }));
    const ours = await foldReply(structuredClone(events));
    const theirs = events.reduce(
      appendEvent,
      AssistantMsg({ id: 'r', name: 'Ninegate', content: [], created_at: 't0' }),
    );
    expect(comparable(ours)).toEqual(comparable(theirs));
  });
  await fc.assert(agrees, { seed: 6, numRuns: 300 }).finally(() => warn.mockRestore());
});
