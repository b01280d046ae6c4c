// What commands and a home's launcher say to each other, as lines of JSON on a loopback port.
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';

const Addresses = z.object({
  gatewayUrl: z.string(),
  ledgerUrl: z.string(),
  consoleUrl: z.string(),
  apiKey: z.string(),
  financeKey: z.string(),
});
export type Addresses = z.infer<typeof Addresses>;

const StackInfo = Addresses.extend({ processes: z.array(z.object({ name: z.string(), pid: z.int() })) });
export type StackInfo = z.infer<typeof StackInfo>;

export const Request = z.discriminatedUnion('type', [
  /** The stack runs while anyone who has joined is connected, or for good once one has asked to `keep` it. */
  z.object({
    type: z.literal('join'),
    token: z.string(),
    keep: z.boolean().optional(),
    verifiers: z.int().optional(),
    settings: z.record(z.string(), z.string()),
  }),
  z.object({ type: z.literal('stop'), token: z.string() }),
  z.object({ type: z.literal('leave') }),
]);
export type Request = z.infer<typeof Request>;

/** A launcher that has stopped says so by closing the connection. */
export const Reply = z.discriminatedUnion('type', [
  z.object({ type: z.literal('accepted') }),
  z.object({ type: z.literal('progress'), text: z.string() }),
  /** `kept`: it stays up with no command attached. `shared`: it would stay up, for now, without this one. */
  z.object({ type: z.literal('ready'), info: StackInfo, kept: z.boolean(), shared: z.boolean() }),
  z.object({ type: z.literal('failed'), message: z.string() }),
  z.object({ type: z.literal('stopping') }),
  z.object({ type: z.literal('still-running') }),
]);
export type Reply = z.infer<typeof Reply>;

export const send = (socket: Socket, message: Request | Reply): void =>
  void socket.write(`${JSON.stringify(message)}\n`);

function parsed<T>(schema: z.ZodType<T>, read: () => string): T | undefined {
  try {
    return schema.parse(JSON.parse(read()));
  } catch {
    return undefined;
  }
}

/** Hangs up on a peer that says anything else. */
export function receive<T>(socket: Socket, schema: z.ZodType<T>, onMessage: (message: T) => void): void {
  socket.on('error', () => socket.destroy());
  createInterface({ input: socket })
    .on('error', () => socket.destroy())
    .on('line', (line) => {
      const message = parsed(schema, () => line);
      if (message === undefined) socket.destroy();
      else onMessage(message);
    });
}

const LauncherRecord = z.object({ pid: z.int(), port: z.int(), token: z.string(), children: z.array(z.int()) });
export type LauncherRecord = z.infer<typeof LauncherRecord>;

export const recordFile = (home: string): string => path.join(home, 'launcher.json');

/** It outlives a launcher that was killed. */
export const readRecord = (home: string): LauncherRecord | undefined =>
  parsed(LauncherRecord, () => readFileSync(recordFile(home), 'utf8'));
