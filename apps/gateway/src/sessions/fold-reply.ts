import { REPLY_NAME, type Msg, type RunEvent } from '@ninegate/contracts';

type Block = { type: string; id: string } & Record<string, unknown>;

const STREAMED = {
  TEXT_BLOCK: { type: 'text', field: 'text' },
  THINKING_BLOCK: { type: 'thinking', field: 'thinking' },
  TOOL_CALL: { type: 'tool_call', field: 'input' },
};

/**
 * A run's one assistant message. It must equal what AgentScope's reducer makes of the same events; that one searches
 * the whole message for every event, and brings model clients with it.
 */
export async function foldReply(events: AsyncIterable<RunEvent> | Iterable<RunEvent>): Promise<Msg> {
  const content: Block[] = [];
  const blocks = new Map<string, Block>();
  const reply: Omit<Msg, 'content'> = { id: '', name: REPLY_NAME, role: 'assistant', metadata: {}, created_at: '' };
  const find = (type: string, id: string) => blocks.get(`${type} ${id}`);
  const add = (block: Block) => {
    content.push(block);
    if (!find(block.type, block.id)) blocks.set(`${block.type} ${block.id}`, block);
  };
  const change = (type: string, id: string, fields: object) => Object.assign(find(type, id) ?? {}, fields);

  for await (const event of events) {
    const { created_at } = event;
    const id = 'block_id' in event ? event.block_id : 'tool_call_id' in event ? event.tool_call_id : '';
    const streamed = STREAMED[event.type.replace(/_[A-Z]+$/, '') as keyof typeof STREAMED];
    switch (event.type) {
      case 'REPLY_START':
        reply.id = event.reply_id;
        reply.created_at ||= created_at;
        break;
      case 'TEXT_BLOCK_START':
      case 'THINKING_BLOCK_START':
        add({ type: streamed.type, id, [streamed.field]: '', created_at });
        break;
      case 'TOOL_CALL_START':
        add({ type: 'tool_call', id, name: event.tool_call_name, input: '', state: 'pending', created_at });
        break;
      case 'TEXT_BLOCK_DELTA':
      case 'THINKING_BLOCK_DELTA':
      case 'TOOL_CALL_DELTA': {
        const block = find(streamed.type, id);
        if (block) block[streamed.field] += event.delta;
        break;
      }
      case 'TEXT_BLOCK_END':
      case 'THINKING_BLOCK_END':
      case 'TOOL_CALL_END':
        change(streamed.type, id, { finished_at: created_at });
        break;
      case 'HINT_BLOCK':
        add({ type: 'hint', id, hint: event.hint, source: event.source, created_at, finished_at: created_at });
        break;
      case 'TOOL_RESULT_START':
        add({ type: 'tool_result', id, name: event.tool_call_name, output: [], state: 'running', created_at });
        break;
      case 'TOOL_RESULT_TEXT_DELTA': {
        const result = find('tool_result', id);
        if (!result) break;
        const { output: before } = result;
        if (typeof before === 'string') result.output = [{ type: 'text', id: event.id, text: before, created_at }];
        const output = result.output as (Block & { text: string })[];
        (output[0] ??= { type: 'text', id: event.id, text: '', created_at }).text += event.delta;
        break;
      }
      case 'TOOL_RESULT_END':
        change('tool_result', id, { state: event.state, metadata: event.metadata, finished_at: created_at });
        change('tool_call', id, { state: 'finished' });
        break;
      case 'REQUIRE_USER_CONFIRM':
        for (const { id, suggested_rules = [] } of event.tool_calls) {
          change('tool_call', id, { state: 'asking', suggested_rules });
        }
        break;
      case 'USER_CONFIRM_RESULT':
        for (const { confirmed, tool_call } of event.confirm_results) {
          const call = find('tool_call', tool_call.id);
          if (call?.state === 'asking') call.state = confirmed ? 'allowed' : 'finished';
        }
        break;
      case 'REQUIRE_EXTERNAL_EXECUTION':
        for (const { id } of event.tool_calls) change('tool_call', id, { state: 'submitted' });
        break;
      case 'EXTERNAL_EXECUTION_RESULT':
        for (const result of event.execution_results as Block[]) {
          if (!find('tool_result', result.id)) add({ ...result, finished_at: result.finished_at ?? created_at });
        }
        break;
      case 'MODEL_CALL_END':
        reply.usage ??= { input_tokens: 0, output_tokens: 0 };
        reply.usage.input_tokens += event.input_tokens;
        reply.usage.output_tokens += event.output_tokens;
        break;
      case 'REPLY_END':
        Object.assign(reply, { finished_at: created_at, finished_reason: event.finished_reason, error: event.error });
    }
  }
  return { ...reply, content: content as Msg['content'] };
}
