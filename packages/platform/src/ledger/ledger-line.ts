import { ClientTCP } from '@nestjs/microservices';
import { LEDGER_CALLS, type LedgerCall } from '@ninegate/contracts';
import { firstValueFrom, timeout } from 'rxjs';
import { z } from 'zod';
import { Seal } from './seal.js';

const REPLY_TIMEOUT_MS = 30_000;

type Calls = typeof LEDGER_CALLS;
const Denial = z.object({ denied: z.string() });

/** The ledger is down or cannot reach its database. Asking again is safe. */
export class LedgerUnavailableError extends Error {}

/** The ledger understood, and the same request will never succeed. */
export class LedgerDeniedError extends Error {}

/** Both directions are sealed: that authenticates each end, and hides the game tokens that replies carry. */
export const ledgerSeal = (secret: string) => new Seal(secret, 'ledger calls');

/** The TCP connection for the ledger's synchronous calls. It connects when first used, and again after a loss. */
export class LedgerLine {
  readonly #client: ClientTCP;
  readonly #seal: Seal;

  constructor(
    private readonly url: string,
    secret: string,
  ) {
    const { hostname, port } = new URL(url);
    this.#client = new ClientTCP({ host: hostname, port: Number(port) });
    this.#seal = ledgerSeal(secret);
  }

  async call<Name extends LedgerCall>(name: Name, request: z.input<Calls[Name]['request']>) {
    const sealed = this.#seal.close(LEDGER_CALLS[name].request.parse(request), name);
    const reply = await firstValueFrom(this.#client.send<string>(name, sealed).pipe(timeout(REPLY_TIMEOUT_MS))).catch(
      (cause: unknown) => {
        const denial = Denial.safeParse(cause);
        if (denial.success) throw new LedgerDeniedError(denial.data.denied);
        throw new LedgerUnavailableError(`The cost-ledger at ${this.url} did not answer`, { cause });
      },
    );
    // A reply opens only against its own request, so an old "held" cannot be replayed.
    return LEDGER_CALLS[name].reply.parse(this.#seal.open(reply, sealed)) as z.infer<Calls[Name]['reply']>;
  }

  close(): void {
    this.#client.close();
  }
}
