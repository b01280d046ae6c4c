import { withGateway } from '../gateway.js';
import { readBrief, sendBrief, type BriefFlags } from '../runs/brief.js';
import { seeThrough } from '../runs/follow.js';
import { findGame } from '../runs/lookup.js';
import type { Context } from '../settings.js';

export async function run(context: Context, game: string, words: string[], flags: BriefFlags): Promise<number> {
  const brief = await readBrief(words, flags, context.env);
  return withGateway(context, async (gateway) => {
    const { gameId } = await findGame(gateway.client, game);
    return seeThrough(context, gateway, await sendBrief(gateway.client, brief, gameId), flags);
  });
}
