import { STREAM_HEARTBEAT_MS, StreamEvent, type Route } from '@ninegate/contracts';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { GatewayError, GatewayUnreachableError, send, type Connection, type Input } from './transport.js';

export interface StreamOptions {
  signal?: AbortSignal;
  /** Told when the connection is lost, and when it is back. */
  onConnection?(connected: boolean): void;
  /** How long to go on trying to reconnect. Five minutes by default. */
  patienceMs?: number;
}

export interface Frame {
  /** Pass it as `after` to go on from here. Live deltas have none. */
  cursor: string | undefined;
  event: StreamEvent;
}

const SILENCE_MS = 3 * STREAM_HEARTBEAT_MS;

const isTransient = (error: unknown): boolean =>
  error instanceof GatewayUnreachableError ||
  (error instanceof GatewayError && (error.status >= 500 || error.status === 429));

/** One connection's frames. It ends quietly when the connection does, for whatever reason. */
async function* readFrames(response: Response): AsyncGenerator<Frame> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  const close = () => void reader.cancel().catch(() => {});
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  try {
    for (;;) {
      const watchdog = setTimeout(close, SILENCE_MS);
      const chunk = await reader.read().catch(() => undefined);
      clearTimeout(watchdog);
      if (chunk?.value === undefined) return;
      parser.feed(chunk.value);
      for (const { id, data } of messages.splice(0)) {
        yield { cursor: id, event: StreamEvent.parse(JSON.parse(data)) as StreamEvent };
      }
    }
  } finally {
    close();
  }
}

/** Retries what a restart or a full gateway can cause, until patience runs out. */
export async function persist<Value>(attempt: () => Promise<Value>, options: StreamOptions): Promise<Value> {
  const deadline = Date.now() + (options.patienceMs ?? 300_000);
  for (let failures = 0; ; failures++) {
    try {
      const value = await attempt();
      if (failures > 0) options.onConnection?.(true);
      return value;
    } catch (error) {
      if (!isTransient(error) || Date.now() >= deadline) throw error;
      if (failures === 0) options.onConnection?.(false);
      await pause(Math.min(2000, 100 * 2 ** failures));
    }
  }
}

/** Jitter keeps the readers of a replica that died from returning all at once. */
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms * (0.5 + Math.random() / 2)));

/** A stream's frames, each once and in order, across any number of connections. */
export async function* streamFrames(
  connection: Connection,
  route: Route,
  input: Input,
  options: StreamOptions,
): AsyncGenerator<Frame> {
  let { after } = input;
  for (;;) {
    const response = await persist(() => send(connection, route, { ...input, after }, options), options);
    if (response.status === 204) return;
    // Where the gateway began: an idle session may be lost before it has sent one event.
    after = response.headers.get('last-event-id') ?? after;
    for await (const frame of readFrames(response)) {
      after = frame.cursor ?? after;
      yield frame;
    }
    options.signal?.throwIfAborted();
    await pause(100);
  }
}
