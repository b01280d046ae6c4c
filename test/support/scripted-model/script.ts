import type { StreamFault, WireBlock, WireBody, WireMessage, WireUsage } from './wire.js';

export interface ScriptedRequest {
  /** Also sent back as `X-Oneapi-Request-Id`. */
  id: string;
  agent: string;
  /** `reply`, `compaction`, or the purpose of a one-shot call. */
  purpose: string;
  protocol: 'anthropic' | 'openai';
  headers: Record<string, string | string[] | undefined>;
  body: WireBody;
  system: string;
  toolNames: string[];
  /** In Anthropic's format, whatever the protocol. */
  messages: WireMessage[];
  /** All the text of the last message: results, hints and people's words. */
  lastText: string;
  lastResults: { text: string; isError: boolean }[];
  /** All the text of all messages. */
  text: string;
  /** Whether it begins with exactly the whole of the request before it in its conversation. */
  extendsEarlier: boolean;
  /** Set once it is answered with a reply. */
  usage?: WireUsage;
  /** The client hung up before the response ended. */
  abandoned: boolean;
}

export interface Reply {
  /** Unless these hold thinking, or `thinks` is false, a thinking block goes first whenever the request asks for it. */
  blocks?: WireBlock[];
  thinks?: boolean;
  stopReason?: string;
  usage?: Partial<WireUsage>;
  streamFault?: StreamFault;
  httpError?: { status: number; body?: unknown; headers?: Record<string, string> };
  /** Called once the headers are sent; the rest waits for it. */
  gate?: () => Promise<void>;
}

/** A string is plain text, and an array is one reply made of several parts. */
export type ReplyLike = string | Reply | ReplyLike[];
type Responder = (request: ScriptedRequest) => ReplyLike | Promise<ReplyLike>;
export type Step = ReplyLike | Responder;

/** By agent name, where `*` stands for any agent without an entry; or one function for every request. */
export type Script = Record<string, Step[] | Responder> | Responder;

export function call(name: string, input: unknown = {}): Reply {
  return { blocks: [{ type: 'tool_use', name, input }] };
}

/** A call whose arguments stop short. */
export function cutOffCall(name: string, rawInput: string, stopReason = 'max_tokens'): Reply {
  return { blocks: [{ type: 'tool_use', name, rawInput }], stopReason };
}

export function httpError(status: number, message = 'Scripted failure', headers?: Record<string, string>): Reply {
  return { httpError: { status, headers, body: { type: 'error', error: { type: '<nil>', message } } } };
}

/** Sends the headers and then nothing, until the client gives up. */
export function hang(): Reply {
  return { streamFault: 'stall', gate: () => new Promise(() => {}) };
}

export interface Barrier {
  /** Holds back a reply until `open()`. */
  hold(reply: ReplyLike): Reply;
  /** Resolves once the expected number of requests are held. */
  reached: Promise<void>;
  open(): void;
}

export function barrier(expected = 1): Barrier {
  let [arrived, onReached, open] = [0, () => {}, () => {}];
  const reached = new Promise<void>((resolve) => (onReached = resolve));
  const opened = new Promise<void>((resolve) => (open = resolve));
  const gate = () => {
    if (++arrived >= expected) onReached();
    return opened;
  };
  return { hold: (reply) => ({ ...toReply(reply), gate }), reached, open };
}

export function toReply(reply: ReplyLike): Reply {
  if (typeof reply === 'string') return { blocks: [{ type: 'text', text: reply }] };
  if (!Array.isArray(reply)) return reply;
  const parts = reply.map(toReply);
  return { ...(Object.assign({}, ...parts) as Reply), blocks: parts.flatMap(({ blocks = [] }) => blocks) };
}
