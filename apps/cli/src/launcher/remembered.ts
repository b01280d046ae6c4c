import { randomBytes, randomInt } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { z } from 'zod';
import { Failure } from '../failure.js';

export const LOOPBACK = '127.0.0.1';

/** Below the range that systems hand to outgoing connections, one of which could take a port between two starts. */
const PORTS = { from: 20_000, to: 32_000, tries: 200 };

const Stored = z.object({ secrets: z.record(z.string(), z.string()), ports: z.record(z.string(), z.int()) });

export function writePrivateFile(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

const isFree = (port: number) =>
  new Promise<boolean>((resolve) => {
    const server = createServer().once('error', () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });

/** The passwords, keys and ports of one home, each made when it is first asked for. */
export class Remembered {
  private readonly file: string;
  private readonly stored: z.infer<typeof Stored> = { secrets: {}, ports: {} };
  private readonly handedOut = new Set<number>();

  constructor(home: string) {
    this.file = path.join(home, 'local.json');
    if (!existsSync(this.file)) return;
    try {
      this.stored = Stored.parse(JSON.parse(readFileSync(this.file, 'utf8')));
    } catch (cause) {
      throw new Failure(`${this.file} is damaged. Delete it to get new keys and ports; the games stay.`, { cause });
    }
  }

  secret(name: string): string {
    const secret = (this.stored.secrets[name] ??= randomBytes(32).toString('hex'));
    this.save();
    return secret;
  }

  /** A busy port is replaced for this start alone: players' saves belong to the usual address, and return with it. */
  async port(name: string): Promise<number> {
    const usual = this.stored.ports[name];
    const port = usual !== undefined && (await isFree(usual)) ? usual : await this.unusedPort();
    this.stored.ports[name] ??= port;
    this.save();
    return port;
  }

  private async unusedPort(): Promise<number> {
    for (let tries = 0; tries < PORTS.tries; tries++) {
      const port = randomInt(PORTS.from, PORTS.to);
      if (this.handedOut.has(port) || Object.values(this.stored.ports).includes(port)) continue;
      this.handedOut.add(port);
      if (await isFree(port)) return port;
    }
    throw new Failure(`No port between ${PORTS.from} and ${PORTS.to} is free on ${LOOPBACK}.`);
  }

  private save(): void {
    writePrivateFile(this.file, JSON.stringify(this.stored, null, 2));
  }
}
