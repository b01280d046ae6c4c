import type { Settings } from '../settings/settings.js';

const SECRET_SETTING = /_(KEY|SECRET|TOKEN)$/;
/** Hiding a shorter value would riddle ordinary text. */
const SHORTEST = 8;
/** Keys that no setting holds: new-api's game tokens, the gateway's own keys, and the signature of an address. */
const ISSUED = /\b(sk-|ng_|whsec_)[\w+/=-]{20,}|(?<=X-Amz-Signature=)\w+/g;

function secretsOf(name: string, value: string): string[] {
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
