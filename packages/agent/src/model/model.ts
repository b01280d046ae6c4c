import type { Message, ReplyBlock, Usage } from '../journal/blocks.js';
import type { ReplyFault } from '../journal/entries.js';

export interface ToolSchema {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

export interface ModelRequest {
  agent: string;
  /** The number that the reply will have in the agent's journal. */
  turn: number;
  /** `reply`, `compaction`, or what the caller of `askOnce` names. */
  purpose: string;
  system: string;
  messages: readonly Message[];
  tools: readonly ToolSchema[];
  /** Never a forced tool: providers refuse that while thinking is on. */
  toolChoice: 'auto' | 'none';
  maxTokens: number;
}

export interface ModelReply {
  /** Holds no incomplete tool call. */
  blocks: ReplyBlock[];
  usage: Usage;
  stopReason: string;
  fault?: ReplyFault;
  requestId?: string;
}

export type BlockDelta =
  | { kind: 'text' | 'thinking'; index: number; text: string }
  | { kind: 'tool_call'; index: number; text: string; callId: string; name: string };

export interface CallOptions {
  signal: AbortSignal;
  /** In place of the route's. */
  apiKey?: string;
  /** Awaited as soon as the response's headers name the gateway's request id. */
  onRequestId?: (requestId: string) => Promise<void>;
  onDelta?: (delta: BlockDelta) => void;
  /** The deltas so far are void. */
  onRestart?: () => void;
}

/** One attempt per call, with no retries. It fails with a `ModelError`, or with the signal's reason. */
export interface Model {
  readonly name: string;
  readonly provider: string;
  readonly maxTokens: number;
  readonly contextWindow: number;
  call(request: ModelRequest, options: CallOptions): Promise<ModelReply>;
}

export interface ModelRoute {
  protocol: 'anthropic' | 'openai';
  /** With or without a trailing `/v1`. */
  baseUrl: string;
  apiKey: string;
  model: string;
  /** `default` sends nothing, and leaves thinking to the provider. */
  thinking: { type: 'adaptive' | 'disabled' | 'default' } | { type: 'budget'; tokens: number };
  maxTokens: number;
  contextWindow: number;
  /** False for a model without vision: it is told that an image was left out. */
  images?: boolean;
  /** Marks the end of each request with `cache_control`, for providers whose cache is not automatic. */
  cacheControl?: boolean;
  /** A response that is silent for this long is tried again. Default: 120 s. */
  idleTimeoutMs?: number;
}

export class ModelError extends Error {
  override readonly name = 'ModelError';

  constructor(
    /**
     * `transient`: the same request may work later. `overflow`: the history is too long.
     * `quota`: the gateway has no money for it. `refused`: the same request will never work on this model.
     */
    readonly kind: 'transient' | 'overflow' | 'quota' | 'refused',
    message: string,
    /** `status` is set only when the attempt was free: an HTTP error, or 0 if no connection was made. */
    readonly facts: { status?: number; retryAfterMs?: number; cause?: unknown } = {},
  ) {
    super(message, { cause: facts.cause });
  }
}
