import { stopStack } from '../launcher/membership.js';
import { homeFolder, type Context } from '../settings.js';

export async function run({ env, terminal }: Context): Promise<void> {
  const stopped = await terminal.during('Stopping the local stack', () => stopStack(env));
  terminal.result({ stopped }, stopped ? 'Stopped.' : `No stack is running in ${homeFolder(env)}.`);
}
