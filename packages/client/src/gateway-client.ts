import {
  EVENT_STREAM,
  isJson,
  ROUTES,
  type Answer,
  type LiveDelta,
  type Question,
  type Route,
  type RouteInput,
  type RouteName,
  type RouteOutput,
  type Routes,
  type RunEvent,
  type RunResult,
} from '@ninegate/contracts';
import { persist, streamFrames, type Frame, type StreamOptions } from './event-stream.js';
import { GatewayError, send, unanswered, type CallOptions, type Connection, type Input } from './transport.js';

type Method<R extends Route> = R extends { response: typeof EVENT_STREAM }
  ? (input: RouteInput<R>, options?: StreamOptions) => AsyncGenerator<Frame>
  : {} extends RouteInput<R>
    ? (input?: RouteInput<R>, options?: CallOptions) => Promise<RouteOutput<R>>
    : (input: RouteInput<R>, options?: CallOptions) => Promise<RouteOutput<R>>;

type Methods = { [Name in RouteName]: Method<Routes[Name]> };

export interface FollowOptions extends StreamOptions {
  /** Every stored event from the start of the run, each once. */
  onEvent?(event: RunEvent): void;
  /** Text as the model writes it; the finished block follows through `onEvent`. */
  onDelta?(delta: LiveDelta): void;
  /** Without it, or when it returns nothing, a run that waits ends the call with the status `waiting`. */
  onQuestion?(question: Question): Promise<Partial<Answer> | undefined>;
}

export interface GatewayClient extends Methods {
  /** Follows a run to its result, reconnecting as often as it must. */
  followRun(runId: string, options?: FollowOptions): Promise<RunResult>;
}

function methodOf(connection: Connection, route: Route) {
  const { response: expected } = route;
  if (expected === EVENT_STREAM) {
    return (input: Input, options: StreamOptions = {}) => streamFrames(connection, route, input, options);
  }
  return async (input: Input = {}, options: CallOptions = {}) => {
    const response = await send(connection, route, input, options);
    if (!expected) return undefined;
    const bytes = new Uint8Array(await response.arrayBuffer().catch(unanswered(connection, options.signal)));
    if (!isJson(expected)) return bytes;
    try {
      return expected.parse(JSON.parse(new TextDecoder().decode(bytes)));
    } catch {
      const advice = 'Check the address, and that the gateway is of the same version as this client.';
      throw new GatewayError(response.status, `${response.url} did not answer as a Ninegate gateway does. ${advice}`);
    }
  };
}

async function followRun(api: Methods, runId: string, options: FollowOptions): Promise<RunResult> {
  const currentResult = async () => (await persist(() => api.getRun({ runId }, options), options)).result;

  for await (const { event } of api.streamRun({ runId }, options)) {
    if (event.type === 'CUSTOM' && event.name === 'delta') {
      options.onDelta?.(event.value);
      continue;
    }
    options.onEvent?.(event);
    if (event.type === 'REPLY_END') break;
    if (event.type !== 'CUSTOM' || event.name !== 'question') continue;

    // A replay also passes questions that were answered long ago.
    const { toolCallId } = event.value;
    const result = await currentResult();
    if (result?.question?.toolCallId !== toolCallId) continue;
    const answer = await options.onQuestion?.(result.question);
    if (!answer) return result;
    await persist(() => api.answerRun({ runId, body: { ...answer, toolCallId } }, options), options).catch(
      (error: unknown) => {
        const answeredElsewhere = error instanceof GatewayError && error.status === 409;
        if (!answeredElsewhere) throw error;
      },
    );
  }
  const result = await currentResult();
  if (!result) throw new Error(`Run ${runId} closed its stream without a result`);
  return result;
}

/** A method for each of the contracts' `ROUTES`, under its name there. Works in Node and in a browser. */
export function createGatewayClient(connection: Connection): GatewayClient {
  const methods = Object.entries<Route>(ROUTES).map(([name, route]) => [name, methodOf(connection, route)]);
  const api = Object.fromEntries(methods) as Methods;
  return { ...api, followRun: (runId, options = {}) => followRun(api, runId, options) };
}
