import { z } from 'zod';
import type { Content, ContentBlock } from '../journal/blocks.js';
import type { AgentContext } from '../loop/middleware.js';
import type { ToolSchema } from '../model/model.js';

/** Plain content is a success. */
export type ToolOutput =
  | Content
  | { kind: 'error'; content: Content }
  | { kind: 'end'; value: unknown; content: Content }
  | { kind: 'pause'; value: unknown };

/** A mistake of the model's, which it reads and can put right. Exceptions never reach it. */
export function toolError(content: Content): ToolOutput {
  return { kind: 'error', content };
}

/** Ends the reply with a JSON value. `content` is the call's result, which the model reads if it is continued. */
export function endReply(value: unknown, content: Content = 'Accepted.'): ToolOutput {
  return { kind: 'end', value, content };
}

/** Pauses the reply with a JSON value for the caller, until `reply({ answer })`. */
export function pauseReply(value: unknown): ToolOutput {
  return { kind: 'pause', value };
}

export interface ToolContext extends AgentContext {
  readonly callId: string;
}

export interface ToolDefinition<Input> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** Changes nothing but the agent's own journal. */
  readOnly: boolean;
  /** Acts outside the agent's workspace, so `accept_edits` does not cover it. */
  external?: boolean;
  /** May run at the same time as its neighbours in the round, if they say so too. */
  concurrent?: boolean;
  /** Text beyond this is offloaded. Default: the agent's `maxResultChars`. */
  maxResultChars?: number;
  /** What a permission rule's `subject` is matched against, such as the paths that a call writes. */
  subjects?(input: Input): string[];
  run(input: Input, context: ToolContext): ToolOutput | Promise<ToolOutput>;
  /** Runs in place of `run` once a pause is answered. Without it, the answer's content is the result. */
  onAnswer?(
    input: Input,
    answer: { confirmed?: boolean; content: ContentBlock[] },
    context: ToolContext,
  ): ToolOutput | Promise<ToolOutput>;
}

export interface Tool extends ToolDefinition<unknown>, ToolSchema {}

export function defineTool<Input>(definition: ToolDefinition<Input>): Tool {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(definition.input, {
    io: 'input',
    // zod spells out the safe-integer range of every integer, which would cost tokens in every request.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  if (inputSchema.type !== 'object') throw new Error(`The input of tool ${definition.name} must be an object`);
  return { ...definition, inputSchema };
}
