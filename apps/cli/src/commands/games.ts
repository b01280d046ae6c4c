import type { GameView } from '@ninegate/contracts';
import truncate from 'cli-truncate';
import { isTemporary, SERVE_AGAIN, withClient } from '../gateway.js';
import { table } from '../output/table.js';
import { oneLine, shortId } from '../output/text.js';
import { allGames } from '../runs/lookup.js';
import type { Context } from '../settings.js';

function row({ gameId, title, version, requirements: counts, lastRun, playUrl }: GameView): string[] {
  const met = counts ? `${counts.met}/${counts.met + counts.unmet + counts.unchecked}` : '-';
  const name = truncate(oneLine(title), 32);
  return [shortId(gameId), name, String(version ?? '-'), met, lastRun?.status ?? '-', oneLine(playUrl ?? '')];
}

export const run = (context: Context): Promise<void> =>
  withClient(context, async (client, gateway) => {
    const games = await allGames(client);
    context.terminal.result(
      games,
      games.length > 0
        ? table([['GAME', 'TITLE', 'VERSION', 'MET', 'LAST RUN', 'PLAY'], ...games.map(row)])
        : 'No games yet. `ninegate create "a brief"` makes one, and `ninegate demo` replays an example.',
    );
    if (isTemporary(gateway) && games.some(({ playUrl }) => playUrl)) context.terminal.progress(`\n${SERVE_AGAIN}`);
  });
