import { createHmac, randomBytes } from 'node:crypto';
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import ipaddr from 'ipaddr.js';

const SECRET_PREFIX = 'whsec_';
export const DELIVERY_TIMEOUT_MS = 10_000;

export interface Webhook {
  url: string;
  secret: string;
  /** An operator set it, so it may be inside the server's own network. */
  mayBePrivate: boolean;
}

export const newWebhookSecret = () => SECRET_PREFIX + randomBytes(32).toString('base64');

/** Throws unless every address of the host is one that this webhook may reach. */
export async function addressesOf({ url, mayBePrivate }: Omit<Webhook, 'secret'>): Promise<LookupAddress[]> {
  const { hostname } = new URL(url);
  const addresses = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true });
  if (mayBePrivate || addresses.every(({ address }) => ipaddr.process(address).range() === 'unicast')) return addresses;
  throw new Error(`${hostname} is not a public address, and only a key with the scope "operator" may name such a one`);
}

/** Signs as the Standard Webhooks specification says. Throws unless the answer is 2xx; redirects are not followed. */
export async function postWebhook(webhook: Webhook, id: string, body: string, signal: AbortSignal): Promise<void> {
  const addresses = await addressesOf(webhook);
  const timestamp = Math.floor(Date.now() / 1000);
  const key = Buffer.from(webhook.secret.slice(SECRET_PREFIX.length), 'base64');
  const url = new URL(webhook.url);
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
    },
    // The addresses that were checked, not those of a second look-up, and no socket that another webhook opened.
    lookup: (_host, { all }, done) =>
      all ? done(null, addresses) : done(null, addresses[0]!.address, addresses[0]!.family),
    agent: false,
    signal,
  });
  const timer = setTimeout(() => request.destroy(new Error('No answer came in time')), DELIVERY_TIMEOUT_MS);
  try {
    const [{ statusCode = 0 }] = (await once(request.end(body), 'response')) as [IncomingMessage];
    if (statusCode < 200 || statusCode > 299) throw new Error(`The answer was ${statusCode}`);
  } finally {
    clearTimeout(timer);
    request.on('error', () => {}).destroy();
  }
}
