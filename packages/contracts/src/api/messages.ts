import { z } from 'zod';
import { ToolCallBlock } from '../events.js';
import { Id } from '../primitives.js';

const times = { created_at: z.string().optional(), finished_at: z.string().nullish() };

const TextBlock = z.object({ type: z.literal('text'), id: z.string().max(100).optional(), text: z.string(), ...times });

const DataBlock = z.object({
  type: z.literal('data'),
  id: z.string().max(100).optional(),
  name: z.string().max(200).nullish(),
  source: z.discriminatedUnion('type', [
    z.object({ type: z.literal('base64'), data: z.base64(), media_type: z.string().max(100) }),
    z.object({ type: z.literal('url'), url: z.string().max(2000), media_type: z.string().max(100) }),
  ]),
  ...times,
});
export type DataBlock = z.infer<typeof DataBlock>;

const ToolResultBlock = z.looseObject({
  type: z.literal('tool_result'),
  id: z.string(),
  name: z.string(),
  output: z.union([z.string(), z.array(TextBlock)]),
  state: z.string().optional(),
});

const ContentBlock = z.discriminatedUnion('type', [
  TextBlock,
  DataBlock,
  z.object({ type: z.literal('thinking'), id: z.string(), thinking: z.string(), ...times }),
  z.object({ type: z.literal('hint'), id: z.string(), hint: z.string(), source: z.string().nullable(), ...times }),
  ToolCallBlock,
  ToolResultBlock,
]);
type ContentBlock = z.infer<typeof ContentBlock>;

export const Msg = z
  .object({
    id: z.string(),
    name: z.string(),
    role: z.enum(['user', 'assistant']),
    content: z.array(ContentBlock),
    metadata: z.record(z.string(), z.unknown()),
    created_at: z.string(),
    finished_at: z.string().nullish(),
    finished_reason: z.string().optional(),
    error: z.object({ type: z.string(), message: z.string() }).nullish(),
    usage: z.object({ input_tokens: z.int(), output_tokens: z.int() }).optional(),
  })
  .meta({ id: 'Msg' });
export type Msg = z.infer<typeof Msg>;

export const UserMsg = z
  .object({
    type: z.undefined().optional(),
    id: z.string().min(1).max(100).optional(),
    name: z.string().max(200),
    role: z.literal('user'),
    content: z.array(z.discriminatedUnion('type', [TextBlock, DataBlock])).max(100),
    metadata: z.record(z.string(), z.json()).default({}),
    ...times,
  })
  .meta({ id: 'UserMsg' });
export type UserMsg = z.infer<typeof UserMsg>;

export const ConfirmEvent = z.object({
  type: z.literal('USER_CONFIRM_RESULT'),
  reply_id: Id,
  confirm_results: z.array(z.object({ confirmed: z.boolean(), tool_call: ToolCallBlock })).min(1),
});
export type ConfirmEvent = z.infer<typeof ConfirmEvent>;

export const ExternalResultEvent = z.object({
  type: z.literal('EXTERNAL_EXECUTION_RESULT'),
  reply_id: Id,
  execution_results: z.array(ToolResultBlock).min(1),
});
export type ExternalResultEvent = z.infer<typeof ExternalResultEvent>;
