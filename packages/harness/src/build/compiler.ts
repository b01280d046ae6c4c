import { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { API } from 'typescript/async';
import type { FileSystemCallbacks } from 'typescript/fs';

/** TypeScript's API and its process. The API by itself never answers once that process has died, and cannot end a busy one. */
export class Compiler {
  private constructor(
    readonly api: API,
    private readonly child: ChildProcess,
  ) {}

  get isAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Rejects when the process ends, or when the signal aborts. */
  async failure(signal: AbortSignal): Promise<never> {
    await once(this.child, 'exit', { signal });
    throw new Error("The type checker's process ended");
  }

  static async start(fs: FileSystemCallbacks): Promise<Compiler> {
    const api = new API({ cwd: '/', fs, useCaseSensitiveFileNames: true });
    const client = Reflect.get(api, 'client') as { connect(): Promise<void>; process?: unknown };
    await client.connect();
    if (!(client.process instanceof ChildProcess)) throw new TypeError('This TypeScript does not show its process');
    return new Compiler(api, client.process);
  }

  /** It holds nothing that needs saving. */
  async stop(): Promise<void> {
    if (this.isAlive && this.child.kill('SIGKILL')) await once(this.child, 'exit');
  }
}
