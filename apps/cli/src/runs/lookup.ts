import type { GatewayClient } from '@ninegate/client';
import { Id, type GameView, type RunView } from '@ninegate/contracts';
import { Failure } from '../failure.js';
import { oneLine, shortId } from '../output/text.js';

const PAGE = 200;
const isStartOf = (text: string, id: string) => text.length >= 4 && id.startsWith(text.toLowerCase());

export async function allGames(client: GatewayClient): Promise<GameView[]> {
  const games: GameView[] = [];
  let after: string | undefined;
  do {
    const page = await client.listGames({ limit: PAGE, after });
    games.push(...page.games);
    after = page.next ?? undefined;
  } while (after);
  return games;
}

async function matchingGame(client: GatewayClient, name: string): Promise<GameView | undefined> {
  const matches = (await allGames(client)).filter(
    ({ gameId, title }) => isStartOf(name, gameId) || title.toLowerCase() === name.toLowerCase(),
  );
  if (matches.length <= 1) return matches[0];
  const lines = matches.map(({ gameId, title }) => `  ${shortId(gameId)}  ${oneLine(title)}`);
  throw new Failure(`"${name}" could mean any of these games. Give its id:\n${lines.join('\n')}`);
}

/** By its id, the start of its id, or its title. */
export async function findGame(client: GatewayClient, name: string): Promise<GameView> {
  const game = Id.safeParse(name).success ? await client.getGame({ gameId: name }) : await matchingGame(client, name);
  if (!game) throw new Failure(`There is no game "${name}". \`ninegate games\` lists yours.`);
  return game;
}

/** By its id, the start of a recent one's id, or its game, which means that game's latest run. */
export async function findRun(client: GatewayClient, name: string): Promise<RunView> {
  const { runs } = await client.listRuns({ limit: PAGE });
  const [recent, another] = runs.filter(({ runId }) => isStartOf(name, runId));
  if (another) throw new Failure(`More than one run begins with ${name}. Give more of its id.`);
  if (recent) return recent;

  const runId = (await matchingGame(client, name))?.lastRun?.runId ?? Id.safeParse(name).data;
  if (!runId) throw new Failure(`There is no run "${name}", nor a game of that name with a run.`);
  return client.getRun({ runId });
}

/** The run that the user must mean when they name none, if one has not ended. */
export async function onlyActiveRun(client: GatewayClient): Promise<RunView | undefined> {
  const { runs } = await client.listRuns({ active: true });
  if (runs.length <= 1) return runs[0];
  const lines = runs.map(({ runId, status, text }) => `  ${shortId(runId)}  ${status}  ${oneLine(text).slice(0, 40)}`);
  throw new Failure(`Several runs have not ended. Name one:\n${lines.join('\n')}`);
}
