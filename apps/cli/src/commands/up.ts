import { Failure } from '../failure.js';
import { withLocalStack, type Gateway } from '../gateway.js';
import { interrupted } from '../interruption.js';
import type { StackInfo } from '../launcher/control.js';
import { commandLine } from '../output/command-line.js';
import { table } from '../output/table.js';
import { paint } from '../output/terminal.js';
import { counted } from '../output/text.js';
import { homeFolder, NO_MODEL, type Context } from '../settings.js';

export async function announce({ env, terminal }: Context, { client, local }: Gateway): Promise<{ hasModel: boolean }> {
  const info: StackInfo = local!.info;
  const { modelConfigured } = await client.whoAmI();
  const verifiers = info.processes.filter(({ name }) => name.startsWith('verifier')).length;
  const facts = [
    ['Console', paint('cyan', info.consoleUrl)],
    ['Gateway', info.gatewayUrl],
    ['Ledger', info.ledgerUrl],
    ['Keys', commandLine('up --detach --json')],
    ['Data and logs', homeFolder(env)],
  ];
  const headline = paint(['green', 'bold'], `Ninegate is running, with ${counted(verifiers, 'verifier')}.`);
  terminal.result(info, `\n${headline}\n\n${table(facts.map((row) => ['', ...row]))}\n`);
  if (!modelConfigured) terminal.progress(NO_MODEL);
  return { hasModel: modelConfigured };
}

/** Holds the stack until Ctrl-C, unless it stays up anyway. */
export async function serve({ terminal }: Context, gateway: Gateway): Promise<void> {
  const { kept, closed } = gateway.local!;
  if (kept) return terminal.progress('It runs in the background. `ninegate down` stops it.');

  terminal.progress('Press Ctrl-C to stop.');
  const wasAskedToStop = await Promise.race([closed, interrupted().then(() => true)]);
  if (!wasAskedToStop) throw new Failure('The launcher was killed, and the services stop with it.');
  const goesOn = await gateway.leave();
  terminal.progress(goesOn ? 'Another command still uses the stack. `ninegate down` stops it now.' : 'Stopped.');
}

export const run = (context: Context, { detach, verifiers }: { detach?: boolean; verifiers?: number }): Promise<void> =>
  withLocalStack(context, { keep: detach, verifiers }, async (gateway) => {
    await announce(context, gateway);
    await serve(context, gateway);
  });
