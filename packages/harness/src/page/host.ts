import { realTime } from './clock.js';
import { HOST_BINDING, type HostMessage, type HostRequest } from './protocol.js';

const binding = Reflect.get(globalThis, HOST_BINDING) as (payload: string) => void;
Reflect.deleteProperty(globalThis, HOST_BINDING);
const { stringify } = JSON;
const send = (message: HostMessage) => binding(stringify(message));

const HEARTBEAT_MS = 200;
let lastBeatMs = 0;

/** Tells the watchdog that frames are still completing. */
export function heartbeat(): void {
  if (realTime.now() - lastBeatMs < HEARTBEAT_MS) return;
  lastBeatMs = realTime.now();
  send({ kind: 'alive' });
}

const waiting = new Map<number, (answer: never) => void>();
let lastId = 0;

export const askHost = <Answer = string>(request: HostRequest) =>
  new Promise<Answer>((resolve) => {
    waiting.set(++lastId, resolve);
    send({ ...request, id: lastId });
  });

export function answer(id: number, value: never): void {
  waiting.get(id)?.(value);
  waiting.delete(id);
}
