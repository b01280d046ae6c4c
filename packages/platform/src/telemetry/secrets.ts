import { z } from 'zod';
import type { Settings } from '../settings/settings.js';

const SECRET_SETTING = /(^|_)(KEY|SECRET|TOKEN|PASSWORD)$/;
/** Hiding a shorter value would riddle ordinary text. */
const SHORTEST = 8;
/** Keys that no setting holds: new-api's game tokens, the gateway's own keys, and the signature of an address. */
const ISSUED = /\b(sk-|ng_|whsec_)[\w+/=-]{20,}|(?<=X-Amz-Signature=)\w+/g;

const Strings = z.record(z.string(), z.string()).default({});
const McpCredentials = z.array(z.object({ headers: Strings, env: Strings }));

function secretsOfMcpServers(json: string): string[] {
  try {
    return McpCredentials.parse(JSON.parse(json)).flatMap(({ headers, env }) => [
      // A server may quote the token without its scheme.
      ...Object.values(headers).map((value) => value.replace(/^\w+ /, '')),
      ...Object.entries(env).flatMap(([name, value]) => secretsOf(name, value)),
    ]);
  } catch {
    // Such a setting stops start-up, by a message that does not hold it.
    return [];
  }
}

function secretsOf(name: string, value: string): string[] {
  if (name === 'NINEGATE_MCP_SERVERS') return secretsOfMcpServers(value);
  if (SECRET_SETTING.test(name)) return value.split(',').map((each) => each.trim());
  return URL.canParse(value) ? [new URL(value).password] : [];
}

/** Servers quote the credentials that they refuse, so all that is logged passes through this. */
export function secretHider({ env }: Settings): (text: string) => string {
  const secrets = Object.entries(env)
    .flatMap(([name, value]) => secretsOf(name, value))
    .filter((secret) => secret.length >= SHORTEST)
    .flatMap((secret) => [JSON.stringify(secret).slice(1, -1), secret]);
  return (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text).replaceAll(ISSUED, '***');
}
