import { CannotJudgeError, type Harness, type Judgement, type VerifyRequest } from '@ninegate/harness';
import { orAbort } from '@ninegate/verification';

export type Player = Pick<Harness, 'verify' | 'close'>;

interface Generation {
  player: Promise<Player>;
  inUse: number;
}

/** Keeps a harness warm. One that fails takes no more work, and is closed when the jobs still in it have ended. */
export class Browsers {
  #current?: Generation;

  constructor(private readonly start: () => Promise<Player>) {}

  /** Rejects if no browser can be started. */
  async warm(): Promise<void> {
    await this.#use(async () => {});
  }

  verify(request: VerifyRequest, signal: AbortSignal): Promise<Judgement> {
    return this.#use((player) => orAbort(player.verify(request, signal), signal));
  }

  async onApplicationShutdown(): Promise<void> {
    if (this.#current) await close(this.#current);
  }

  async #use<Result>(work: (player: Player) => Promise<Result>): Promise<Result> {
    const generation = (this.#current ??= { player: this.start(), inUse: 0 });
    generation.inUse += 1;
    try {
      return await work(await generation.player);
    } catch (error) {
      if (this.#current === generation && !(error instanceof CannotJudgeError)) this.#current = undefined;
      throw error;
    } finally {
      generation.inUse -= 1;
      // Not awaited: a browser that hangs must not hold up the job's next try.
      if (generation.inUse === 0 && this.#current !== generation) void close(generation);
    }
  }
}

const close = ({ player }: Generation) => player.then((started) => started.close()).catch(() => {});
