import { EXIT, isExpected, messageOf } from '../failure.js';
import { withLocalStack, type Gateway } from '../gateway.js';
import { interruption } from '../interruption.js';
import { plain } from '../output/text.js';
import { readBrief, sendBrief, type BriefFlags } from '../runs/brief.js';
import { follow } from '../runs/follow.js';
import type { Context } from '../settings.js';
import { startDemo } from './demo.js';
import { announce, serve } from './up.js';

/** A replay that the user left part-way is followed again, and one that has ended is not repeated. */
async function firstRun(context: Context, gateway: Gateway) {
  const [latest] = (await gateway.client.listRuns({ limit: 1 })).runs;
  if (!latest) return startDemo(context, gateway);
  return latest.result ? undefined : latest;
}

export async function run(context: Context, words: string[], flags: BriefFlags & { verifiers?: number }) {
  const { env, terminal } = context;
  const hasBrief = words.length > 0 || flags.file !== undefined || flags.attach !== undefined;
  const brief = hasBrief ? await readBrief(words, flags, env) : undefined;

  return withLocalStack(context, { verifiers: flags.verifiers }, async (gateway) => {
    const { hasModel } = await announce(context, gateway);
    try {
      const made = brief ? await sendBrief(gateway.client, brief) : !hasModel && (await firstRun(context, gateway));
      if (made && (await follow(context, gateway, made, flags))) {
        terminal.progress(`\nThe console: ${gateway.local!.info.consoleUrl}`);
      }
    } catch (error) {
      // The stack is still of use when its first run is refused.
      if (!isExpected(error)) throw error;
      terminal.progress(plain(messageOf(error)));
    }
    return interruption().aborted ? EXIT.interrupted : serve(context, gateway);
  });
}
