import type { RunView } from '@ninegate/contracts';
import { withGateway, type Gateway } from '../gateway.js';
import { paint } from '../output/terminal.js';
import { seeThrough } from '../runs/follow.js';
import type { Context } from '../settings.js';

export function startDemo({ terminal }: Context, { client }: Gateway): Promise<RunView> {
  terminal.progress(`
${paint(['yellow', 'bold'], 'This is a recording.')} No model is called and nothing is generated.
The replies of an earlier run, for a merge game about a goose's gym, are replayed.
The services, the build and the gates that play the game are real, and run now.
`);
  return client.startRun({
    body: { text: 'The recorded example', options: { recording: 'goose-gym', unattended: true } },
  });
}

export const run = (context: Context): Promise<number> =>
  withGateway(context, async (gateway) => seeThrough(context, gateway, await startDemo(context, gateway)));
