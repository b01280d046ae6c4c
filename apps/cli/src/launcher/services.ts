import { fileURLToPath } from 'node:url';
import type { Env } from '../settings.js';
import { LOOPBACK } from './remembered.js';
import type { ProcessSpec } from './supervised.js';

/** The services that may run as several local processes, since no caller needs their address. */
export const WORKERS = ['studio-team', 'writer', 'verifier'] as const;
export type Worker = (typeof WORKERS)[number];
export type Service = Worker | 'gateway' | 'cost-ledger';

/** All else in the user's environment, such as other programs' credentials, stays out of the services. */
const SYSTEM = /^(PATH|HOME|TMPDIR|TZ|LANG|LC_.+|XDG_.+|FONTCONFIG_.+|NODE_(OPTIONS|EXTRA_CA_CERTS)|SSL_CERT_.+)$/;
const FOR_TRUSTED = /^(NINEGATE_.+|NODE_USE_ENV_PROXY|(HTTPS?|NO)_PROXY)$/i;
/** The verifier runs what a model wrote, so a setting reaches it only by being named here. */
const FOR_VERIFIER = /^NINEGATE_(HOME|HOST|LOG_LEVEL|LEASE_S|(REDIS|OTLP)_.+|CHROMIUM.*|VERIF.+)$/;

export function environmentOf(service: Service, env: Env): Env {
  const own = service === 'verifier' ? FOR_VERIFIER : FOR_TRUSTED;
  return Object.fromEntries(Object.entries(env).filter(([name]) => SYSTEM.test(name) || own.test(name)));
}

/** Where this machine reaches a service that is bound to NINEGATE_HOST. */
export function addressOf(env: Env, port: number | string, scheme = 'http'): string {
  const bound = env.NINEGATE_HOST;
  const host = !bound || ['0.0.0.0', '::'].includes(bound) ? LOOPBACK : bound;
  return `${scheme}://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export function serviceSpec(service: Service, name: string, env: Env, healthPort: number): ProcessSpec {
  const healthUrl = addressOf(env, healthPort);
  return {
    name,
    file: process.execPath,
    args: [fileURLToPath(new URL(`../../../${service}/dist/main.js`, import.meta.url))],
    env: { ...environmentOf(service, env), NINEGATE_HEALTH_PORT: String(healthPort) },
    healthUrl,
    async probe() {
      const response = await fetch(`${healthUrl}/readyz`, { signal: AbortSignal.timeout(10_000) });
      const body = await response.text();
      if (!response.ok) throw new Error(body);
    },
  };
}
