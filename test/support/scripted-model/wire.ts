import type { ServerResponse } from 'node:http';

/** A block in Anthropic's format, into which requests of both protocols are read. */
export interface WireBlock {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  data?: string;
  id?: string;
  name?: string;
  input?: unknown;
  /** Of a reply's call: sent as its arguments in place of `input`, valid or not. */
  rawInput?: string;
  tool_use_id?: string;
  is_error?: boolean;
  content?: WireBlock[] | string;
}

export interface WireMessage {
  role: string;
  content: WireBlock[];
}

export interface WireBody {
  model: string;
  max_tokens: number;
  system?: string;
  thinking?: { type: string; budget_tokens?: number };
  tool_choice?: { type: string } | string;
  tools?: { name?: string; function?: { name: string } }[];
  messages: {
    role: string;
    content: WireBlock[] | string;
    reasoning_content?: string;
    tool_call_id?: string;
    tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  }[];
}

export interface WireUsage {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
}

function blocksOf(content: WireBlock[] | string | undefined): WireBlock[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

export function wireText(content: WireBlock[] | string | undefined): string {
  return blocksOf(content)
    .flatMap((block) => (block.type === 'tool_result' ? wireText(block.content) : (block.text ?? [])))
    .join('\n');
}

export function readMessages({ messages }: WireBody): WireMessage[] {
  const read: WireMessage[] = [];
  let followsResult = false;
  for (const { role, content, reasoning_content: thinking, tool_call_id, tool_calls = [] } of messages) {
    if (role === 'system') continue;
    const blocks: WireBlock[] =
      role === 'tool'
        ? [
            {
              type: 'tool_result',
              tool_use_id: tool_call_id,
              content,
              is_error: wireText(content).startsWith('Error: '),
            },
          ]
        : [
            ...(thinking === undefined ? [] : [{ type: 'thinking', thinking }]),
            ...(content === '' ? [] : blocksOf(content)),
            ...tool_calls.map(({ id, function: { name, arguments: json } }) => ({
              type: 'tool_use',
              id,
              name,
              input: JSON.parse(json) as unknown,
            })),
          ];
    if (followsResult && role !== 'assistant') read.at(-1)?.content.push(...blocks);
    else read.push({ role: role === 'tool' ? 'user' : role, content: blocks });
    followsResult = role === 'tool';
  }
  return read;
}

const argumentsOf = (block: WireBlock) => block.rawInput ?? JSON.stringify(block.input);
const halves = (text = '') => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

/** The frames of a reply in Anthropic's format. As MiniMax does, it opens with counts that are wrong. */
export function anthropicFrames(model: string, blocks: WireBlock[], stopReason: string, usage: WireUsage): string[] {
  const frame = (type: string, data: object) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
  const opening = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: usage.input_tokens };
  const framesOf = (block: WireBlock, index: number) => {
    const [start, ...deltas] = partsOf(block);
    return [
      frame('content_block_start', { index, content_block: start }),
      ...deltas.map((delta) => frame('content_block_delta', { index, delta })),
      frame('content_block_stop', { index }),
    ];
  };
  return [
    frame('message_start', { message: { type: 'message', role: 'assistant', model, content: [], usage: opening } }),
    frame('ping', {}),
    ...blocks.flatMap(framesOf),
    frame('message_delta', { delta: { stop_reason: stopReason }, usage }),
    frame('message_stop', {}),
  ];
}

function partsOf(block: WireBlock): object[] {
  const { type, id, name } = block;
  switch (type) {
    case 'text':
      return [{ type, text: '' }, ...halves(block.text).map((text) => ({ type: 'text_delta', text }))];
    case 'thinking':
      return [
        { type, thinking: '', signature: '' },
        ...halves(block.thinking).map((thinking) => ({ type: 'thinking_delta', thinking })),
        { type: 'signature_delta', signature: block.signature },
      ];
    case 'tool_use':
      return [
        { type, id, name, input: {} },
        ...halves(argumentsOf(block)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      ];
    default:
      return [block];
  }
}

export function openaiFrames(model: string, blocks: WireBlock[], stopReason: string, usage: WireUsage): string[] {
  const frame = (data: object) => `data: ${JSON.stringify({ model, ...data })}\n\n`;
  const deltas = blocks.flatMap((block, index): object[] => {
    if (block.type === 'text') return halves(block.text).map((content) => ({ content }));
    if (block.type === 'thinking') return halves(block.thinking).map((part) => ({ reasoning_content: part }));
    return [
      { tool_calls: [{ index, id: block.id, type: 'function', function: { name: block.name, arguments: '' } }] },
      ...halves(argumentsOf(block)).map((part) => ({ tool_calls: [{ index, function: { arguments: part } }] })),
    ];
  });
  const finish_reason = { tool_use: 'tool_calls', max_tokens: 'length' }[stopReason] ?? 'stop';
  const counts = {
    prompt_tokens: usage.input_tokens + usage.cache_read_input_tokens,
    completion_tokens: usage.output_tokens,
    prompt_tokens_details: { cached_tokens: usage.cache_read_input_tokens },
  };
  return [
    ...[{ role: 'assistant' }, ...deltas].map((delta) => frame({ choices: [{ index: 0, delta }] })),
    frame({ choices: [{ index: 0, delta: {}, finish_reason }] }),
    frame({ choices: [], usage: counts }) + 'data: [DONE]\n\n',
  ];
}

export type StreamFault =
  /** The stream ends cleanly, before the reply does. */
  | 'cut'
  /** The connection is reset. */
  | 'reset'
  /** An error event arrives. */
  | 'error_event'
  /** An error arrives as bare JSON, as new-api sends it. */
  | 'bare_error'
  /** The reply starts again from the top, as after a gateway's own retry. */
  | 'restart'
  /** Nothing more arrives. */
  | 'stall';

export function writeFrames(response: ServerResponse, frames: string[], fault?: StreamFault): void {
  const error = JSON.stringify({ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } });
  // All the content but not the end, which is when a careless client would run the calls.
  const unfinished = frames.slice(0, -2).join('');
  if (fault === 'stall') response.write(unfinished);
  else if (fault === 'reset') response.write(unfinished, () => response.destroy());
  else {
    const whole = frames.join('');
    const endings = { cut: '', error_event: `event: error\ndata: ${error}\n\n`, bare_error: error, restart: whole };
    response.end(fault ? unfinished + endings[fault] : whole);
  }
}
