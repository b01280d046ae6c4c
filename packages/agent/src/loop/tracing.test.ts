import { context, trace } from '@opentelemetry/api';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { expect, onTestFinished, test } from 'vitest';
import { scriptedAgent, START } from '../../../../test/support/scripted-agent.js';
import { call } from '../../../../test/support/scripted-model.js';

async function spansOf(tracing) {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register({ propagator: null });
  onTestFinished(() => [trace, context].forEach((api) => api.disable()));
  const usage = { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 5 };
  const { assemble } = await scriptedAgent({ writer: [[call('Finish', { summary: 'private' }), { usage }]] });
  await assemble({ tracing }).reply(START);
  return exporter.getFinishedSpans();
}

test('an agent span holds its chat and tool spans, with no prompt on any', async () => {
  const spans = await spansOf({ conversationId: 'run-1' });
  const [chat, tool, agent] = spans;
  expect(spans.map(({ name }) => name)).toEqual(['chat MiniMax-M3', 'execute_tool Finish', 'invoke_agent writer']);
  for (const child of [chat, tool]) expect(child.parentSpanContext.spanId).toBe(agent.spanContext().spanId);
  expect(chat.attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.conversation.id': 'run-1',
    'gen_ai.usage.input_tokens': 100,
    'gen_ai.usage.output_tokens': 5,
    'ninegate.thought': true,
  });
  expect(JSON.stringify(spans.map(({ attributes }) => attributes))).not.toMatch(/private|Make it|Thinking it/);
});

test('content is on the spans when asked for', async () => {
  const [chat, tool, agent] = await spansOf({ content: true });
  const [{ parts }] = JSON.parse(chat.attributes['gen_ai.output.messages']);
  expect(parts).toMatchObject([{ type: 'reasoning' }, { type: 'tool_call', arguments: { summary: 'private' } }]);
  expect(tool.attributes['gen_ai.tool.call.arguments']).toBe('{"summary":"private"}');
  expect(agent.attributes['gen_ai.input.messages']).toContain('Make it.');
});
