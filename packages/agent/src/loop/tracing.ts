import { type Attributes, type Span, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { type Message, textOf, type ToolCall } from '../journal/blocks.js';
import type { AgentState, Outcome } from '../journal/state.js';
import type { Attempt } from '../model/meter.js';
import type { ModelReply } from '../model/model.js';
import type { ToolOutput } from '../tools/tool.js';

export interface TracingOptions {
  conversationId?: string;
  /** Puts prompts, replies and tool data on the spans. */
  content?: boolean;
}

/** Spans by OpenTelemetry's `gen_ai` conventions. */
export class Tracing {
  constructor(private readonly options: TracingOptions = {}) {}

  agent(name: string, description: string | undefined, state: AgentState, run: () => Promise<Outcome>) {
    const attributes = { 'gen_ai.agent.name': name, 'gen_ai.agent.description': description };
    return this.span('invoke_agent', name, attributes, async (span) => {
      const outcome = await run();
      const finish = outcome.kind === 'stopped' ? outcome.reason : outcome.kind;
      span.setAttributes({ 'ninegate.outcome': finish, 'ninegate.rounds': state.rounds });
      this.content(span, 'gen_ai.input.messages', () => [messageOf('user', state.request)]);
      this.content(span, 'gen_ai.output.messages', () => [
        messageOf('assistant', state.round?.reply.blocks ?? [], finish),
      ]);
      return outcome;
    });
  }

  chat({ model, request }: Attempt, run: () => Promise<ModelReply>) {
    const attributes = {
      'gen_ai.provider.name': model.provider,
      'gen_ai.request.model': model.name,
      'gen_ai.request.max_tokens': request.maxTokens,
      'ninegate.purpose': request.purpose,
    };
    return this.span('chat', model.name, attributes, async (span) => {
      const reply = await run();
      const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = reply.usage;
      span.setAttributes({
        'gen_ai.response.id': reply.requestId,
        'gen_ai.response.finish_reasons': [reply.stopReason],
        'gen_ai.usage.input_tokens': inputTokens + cacheReadTokens + cacheWriteTokens,
        'gen_ai.usage.output_tokens': outputTokens,
        'gen_ai.usage.cache_read.input_tokens': cacheReadTokens,
        'gen_ai.usage.cache_creation.input_tokens': cacheWriteTokens,
        'ninegate.thought': reply.blocks.some(({ type }) => type === 'thinking' || type === 'redacted_thinking'),
        'ninegate.fault': reply.fault,
      });
      this.content(span, 'gen_ai.tool.definitions', () => request.tools);
      this.content(span, 'gen_ai.input.messages', () =>
        request.messages.slice(-1).map((m) => messageOf(m.role, m.content)),
      );
      this.content(span, 'gen_ai.output.messages', () => [messageOf('assistant', reply.blocks, reply.stopReason)]);
      return reply;
    });
  }

  tool(call: ToolCall, run: () => Promise<ToolOutput>) {
    const attributes = { 'gen_ai.tool.name': call.name, 'gen_ai.tool.call.id': call.id };
    return this.span('execute_tool', call.name, attributes, async (span) => {
      this.content(span, 'gen_ai.tool.call.arguments', (): unknown => JSON.parse(call.input));
      const output = await run();
      this.content(span, 'gen_ai.tool.call.result', () => output);
      return output;
    });
  }

  private span<Value>(operation: string, subject: string, own: Attributes, run: (span: Span) => Promise<Value>) {
    const attributes = {
      'gen_ai.operation.name': operation,
      'gen_ai.conversation.id': this.options.conversationId,
      ...own,
    };
    const kind = operation === 'chat' ? SpanKind.CLIENT : SpanKind.INTERNAL;
    return trace
      .getTracer('ninegate')
      .startActiveSpan(`${operation} ${subject}`, { attributes, kind }, async (span) => {
        try {
          return await run(span);
        } catch (error) {
          // A provider's message can quote the prompt.
          span.setStatus({ code: SpanStatusCode.ERROR, message: this.options.content ? String(error) : undefined });
          span.setAttribute('error.type', error instanceof Error ? error.name : '_OTHER');
          throw error;
        } finally {
          span.end();
        }
      });
  }

  private content(span: Span, key: string, value: () => unknown): void {
    if (!this.options.content) return;
    const withoutPixels = (_key: string, inner: { type?: unknown } | null) =>
      inner?.type === 'image' ? { type: 'image' } : inner;
    span.setAttribute(key, JSON.stringify(value(), withoutPixels));
  }
}

function messageOf(role: string, blocks: Message['content'], finishReason?: string) {
  const parts = blocks.flatMap((block): object[] => {
    switch (block.type) {
      case 'text':
        return [{ type: 'text', content: block.text }];
      case 'thinking':
        return [{ type: 'reasoning', content: block.thinking }];
      case 'tool_call':
        return [{ type: 'tool_call', id: block.id, name: block.name, arguments: JSON.parse(block.input) as unknown }];
      case 'tool_result':
        return [{ type: 'tool_call_response', id: block.callId, response: textOf(block.content) }];
      default:
        return [];
    }
  });
  return { role, parts, finish_reason: finishReason };
}
