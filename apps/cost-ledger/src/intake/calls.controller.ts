import { Controller, Inject } from '@nestjs/common';
import { MessagePattern, RpcException } from '@nestjs/microservices';
import { type CallReport, LEDGER_CALLS, type LedgerCall } from '@ninegate/contracts';
import { LedgerDeniedError, ledgerSeal, Log, type Seal } from '@ninegate/platform';
import { z } from 'zod';
import { Ledger } from '../ledger.js';

type Calls = typeof LEDGER_CALLS;

const denial = (denied: string) => new RpcException({ denied });

/** The synchronous calls of the other services. */
@Controller()
export class CallsController {
  readonly #seal: Seal;

  constructor(
    @Inject(Ledger) private readonly ledger: Ledger,
    @Inject(Log) private readonly log: Log,
  ) {
    this.#seal = ledgerSeal(ledger.settings.NINEGATE_SECRET);
  }

  @MessagePattern('reserve')
  reserve(sealed: string) {
    return this.#answer('reserve', sealed, ({ call, settled }) =>
      this.#after(settled, () => this.ledger.holds.reserve(call)),
    );
  }

  @MessagePattern('balance')
  balance(sealed: string) {
    return this.#answer('balance', sealed, ({ payer, settled }) =>
      this.#after(settled, () => this.ledger.budgets.balances(payer)),
    );
  }

  @MessagePattern('costs')
  costs(sealed: string) {
    return this.#answer('costs', sealed, (query) => this.ledger.costs.report(query));
  }

  @MessagePattern('differences')
  differences(sealed: string) {
    return this.#answer('differences', sealed, (query) => this.ledger.differences.list(query));
  }

  /** The books apply changes in their order of arrival, so the work sees these and may share their transaction. */
  async #after<Result>(settled: CallReport[], work: () => Promise<Result>): Promise<Result> {
    const [, result] = await Promise.all([
      Promise.all(settled.map((report) => this.ledger.books.record(report))),
      work(),
    ]);
    return result;
  }

  async #answer<Name extends LedgerCall>(
    name: Name,
    sealed: string,
    work: (request: z.output<Calls[Name]['request']>) => Promise<z.output<Calls[Name]['reply']>>,
  ): Promise<string> {
    const request = LEDGER_CALLS[name].request.safeParse(this.#open(name, sealed));
    if (!request.success) throw denial(z.prettifyError(request.error));
    try {
      return this.#seal.close(await work(request.data as z.output<Calls[Name]['request']>), sealed);
    } catch (err) {
      if (err instanceof LedgerDeniedError) throw denial(err.message);
      this.log.error({ err, call: name }, 'A call to the ledger failed');
      throw new RpcException('The ledger could not answer');
    }
  }

  #open(name: LedgerCall, sealed: string): unknown {
    try {
      return this.#seal.open(sealed, name);
    } catch {
      throw denial("The cost-ledger's NINEGATE_SECRET is not this service's");
    }
  }
}
