import {
  Budget,
  type BudgetChange,
  BudgetList,
  type CostQuery,
  CostReport,
  DifferencePage,
  type DifferenceQuery,
  type DifferenceRuling,
  GameBooks,
  Tariff,
} from '@ninegate/contracts';

export class FinanceError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

function search(query: Record<string, string | number | string[] | undefined>): string {
  const given = Object.entries(query).filter(([, value]) => String(value ?? '') !== '');
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)] as [string, string])).toString();
}

/** The cost-ledger's finance API. */
export class FinanceClient {
  constructor(private readonly options: { baseUrl: string; financeKey: string }) {}

  async costs(query: CostQuery = {}): Promise<CostReport> {
    return CostReport.parse(await this.#json('GET', `costs?${search(query)}`));
  }

  /** Bytes, because the byte-order mark that Excel needs would be lost in decoding. */
  async costsCsv(query: CostQuery = {}): Promise<Uint8Array> {
    return new Uint8Array(await (await this.#send('GET', `costs.csv?${search(query)}`)).arrayBuffer());
  }

  async books(gameId: string): Promise<GameBooks> {
    return GameBooks.parse(await this.#json('GET', `games/${encodeURIComponent(gameId)}/books`));
  }

  async differences(query: DifferenceQuery = {}): Promise<DifferencePage> {
    return DifferencePage.parse(await this.#json('GET', `differences?${search(query)}`));
  }

  async rule(attemptId: string, ruling: DifferenceRuling): Promise<void> {
    await this.#send('POST', `differences/${encodeURIComponent(attemptId)}/ruling`, ruling);
  }

  async price(model: string): Promise<Tariff> {
    return Tariff.parse(await this.#json('GET', `prices/${encodeURIComponent(model)}`));
  }

  async budgets(): Promise<BudgetList> {
    return BudgetList.parse(await this.#json('GET', 'budgets'));
  }

  async setBudget(change: BudgetChange): Promise<Budget> {
    return Budget.parse(await this.#json('PUT', 'budgets', change));
  }

  async #json(method: string, path: string, body?: object): Promise<unknown> {
    return (await this.#send(method, path, body)).json();
  }

  async #send(method: string, path: string, body?: object): Promise<Response> {
    const { baseUrl, financeKey } = this.options;
    const response = await fetch(`${baseUrl.replace(/\/$/, '')}/v1/${path}`, {
      method,
      headers: { authorization: `Bearer ${financeKey}`, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
    });
    if (response.ok) return response;

    const { message } = (await response.json().catch(() => ({}))) as { message?: string | string[] };
    throw new FinanceError(response.status, [message ?? response.statusText].flat().join('; '));
  }
}
