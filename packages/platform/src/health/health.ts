import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { Registry } from 'prom-client';

const CHECK_TIMEOUT_MS = 2000;

export interface Readiness {
  ready: boolean;
  components: Record<string, 'ok' | 'down'>;
}

/** What a service tells its operator: whether it lives, whether it can work, and its metrics. */
export class Health {
  readonly metrics = new Registry();
  private readonly checks = new Map<string, () => Promise<unknown>>();
  private server?: Server;

  /** `check` rejects while the component is down. */
  watch(component: string, check: () => Promise<unknown>): void {
    this.checks.set(component, check);
  }

  async readiness(): Promise<Readiness> {
    const states = await Promise.all(
      [...this.checks].map(async ([component, check]) => {
        const answered = check().then(
          () => 'ok' as const,
          () => 'down' as const,
        );
        const state = await Promise.race([answered, delay(CHECK_TIMEOUT_MS, 'down' as const, { ref: false })]);
        return [component, state] as const;
      }),
    );
    return { ready: states.every(([, state]) => state === 'ok'), components: Object.fromEntries(states) };
  }

  async listen(port: number, host: string): Promise<void> {
    this.server = createServer((request, response) => {
      void this.answer(request.url)
        .catch(() => ({ status: 503, type: 'text/plain', body: 'unavailable' }))
        .then(({ status, type, body }) => response.writeHead(status, { 'content-type': type }).end(body));
    });
    await once(this.server.listen(port, host), 'listening');
  }

  close(): void {
    this.server?.close().closeAllConnections();
  }

  private async answer(url: string | undefined) {
    if (url === '/livez') return { status: 200, type: 'text/plain', body: 'ok' };
    if (url === '/metrics') return { status: 200, type: this.metrics.contentType, body: await this.metrics.metrics() };
    if (url !== '/readyz') return { status: 404, type: 'text/plain', body: 'Try /livez, /readyz or /metrics.' };
    const readiness = await this.readiness();
    return { status: readiness.ready ? 200 : 503, type: 'application/json', body: JSON.stringify(readiness) };
  }
}
