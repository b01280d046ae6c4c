import { FinanceClient } from '@ninegate/client';
import type { Policy } from '@ninegate/contracts';
import { check, ok, skipped, type Check } from '../doctor/check.js';
import { checkPrograms, NOT_INSTALLED } from '../doctor/machine.js';
import { checkModel, modelName } from '../doctor/model.js';
import { EXIT } from '../failure.js';
import { withClient, withLocalStack, type Gateway } from '../gateway.js';
import { interruption, unlessInterrupted } from '../interruption.js';
import { paint } from '../output/terminal.js';
import { counted, plain, usd } from '../output/text.js';
import { homeFolder, NO_MODEL, type Context, type Env } from '../settings.js';

const MARKS = { ok: ['green', '✓'], warning: ['yellow', '!'], failed: ['red', '✗'], skipped: ['dim', '–'] } as const;
const NAME_WIDTH = 20;

async function checkRemote(context: Context): Promise<Check[]> {
  let hasModel: boolean | undefined;
  const gateway = await check('Gateway', 'Check NINEGATE_GATEWAY_URL and NINEGATE_API_KEY.', () =>
    withClient(context, async (client) => {
      const [{ version }, me] = await Promise.all([client.health(), client.whoAmI()]);
      hasModel = me.modelConfigured;
      return ok(`version ${version}; you are ${me.userId} of ${me.tenantId}, and may ${me.scopes.join(', ')}`);
    }),
  );
  const model = await check('Model', `On the server: ${NO_MODEL}`, async () => {
    if (hasModel === false) throw new Error('the gateway has none');
    return hasModel ? ok('configured; to test it, run `ninegate doctor` on the server') : skipped('not reached');
  });
  return [gateway, model];
}

const checkPrice = (env: Env, { local }: Gateway) =>
  check('Price', 'Give it a price in new-api or, without new-api, in NINEGATE_MODEL_PRICES.', async () => {
    const finance = new FinanceClient({ baseUrl: local!.info.ledgerUrl, financeKey: local!.info.financeKey });
    const { quotaPerToken, quotaPerUsd, source } = await finance.price(modelName(env));
    const perMillion = (quota: string) => usd((Number(quota) * 1e6) / quotaPerUsd);
    const figures = `${perMillion(quotaPerToken.input)} in and ${perMillion(quotaPerToken.output)} out`;
    return ok(`${modelName(env)} costs ${figures} for a million tokens (${source} price)`);
  });

async function checkLocal(context: Context): Promise<Check[]> {
  const { env, terminal } = context;
  const programs = await terminal.during('Checking the programs', () => checkPrograms(env));
  let policy: Policy | undefined;
  let price: Check = { name: 'Price', ...skipped('needs the services') };

  const services = await check('Services', `The logs are in ${homeFolder(env)}/logs.`, async () => {
    if (programs.some(({ status, detail }) => status === 'failed' || detail === NOT_INSTALLED))
      return skipped('not started');
    return withLocalStack(context, {}, async (gateway) => {
      [{ policy }, price] = await Promise.all([
        gateway.client.getPolicy(),
        checkPrice(env, gateway),
        gateway.client.health(),
      ]);
      return ok(gateway.local!.shared ? `running at ${gateway.local!.info.gatewayUrl}` : 'all five start');
    });
  });
  const model = await terminal.during('Asking the model', () =>
    unlessInterrupted(checkModel(env, policy, interruption())),
  );
  return [...programs, services, ...model, price];
}

function describe({ name, status, detail, fix }: Check): string {
  const [colour, mark] = MARKS[status];
  const lines = [plain(detail), ...(fix ? [paint('cyan', plain(fix))] : [])].join('\n');
  return `${paint(colour, mark)} ${name.padEnd(NAME_WIDTH)} ${lines.replaceAll('\n', `\n${' '.repeat(NAME_WIDTH + 3)}`)}`;
}

export async function run(context: Context): Promise<number> {
  const checks = await (context.env.NINEGATE_GATEWAY_URL ? checkRemote(context) : checkLocal(context));
  const failures = checks.filter(({ status }) => status === 'failed').length;
  const summary = failures > 0 ? `${counted(failures, 'check')} failed.` : 'No check failed.';
  context.terminal.result({ ok: failures === 0, checks }, `${checks.map(describe).join('\n')}\n\n${summary}`);
  return failures > 0 ? EXIT.failed : EXIT.ok;
}
