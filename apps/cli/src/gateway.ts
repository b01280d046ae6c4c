import { createGatewayClient, GatewayError, GatewayUnreachableError, type GatewayClient } from '@ninegate/client';
import { Failure } from './failure.js';
import { unlessInterrupted } from './interruption.js';
import type { StackInfo } from './launcher/control.js';
import { joinStack, type Wishes } from './launcher/membership.js';
import { plain } from './output/text.js';
import type { Context } from './settings.js';

export interface Gateway {
  client: GatewayClient;
  /** Absent for a remote gateway. */
  local?: { info: StackInfo; kept: boolean; shared: boolean; closed: Promise<boolean> };
  /** Lets go of the local stack, and resolves to whether the gateway goes on. */
  leave(): Promise<boolean>;
}

function remoteGateway({ env }: Context, baseUrl: string): Gateway {
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new Failure(`The gateway's address must begin with http:// or https://, and it is ${baseUrl}.`);
  }
  const apiKey = env.NINEGATE_API_KEY?.trim();
  if (!apiKey) throw new Failure(`Set NINEGATE_API_KEY to a key of the gateway at ${baseUrl}.`);
  return {
    client: createGatewayClient({ baseUrl, apiKey, userId: env.NINEGATE_USER || undefined }),
    leave: async () => true,
  };
}

async function localGateway({ env, terminal }: Context, wishes: Wishes): Promise<Gateway> {
  const membership = await joinStack(env, wishes, (text) => terminal.progress(plain(text)));
  let left: Promise<boolean> | undefined;
  const leave = () => (left ??= terminal.during('Stopping the local stack', () => membership.leave()));
  try {
    const { info, kept, shared } = await terminal.during('Starting', () => unlessInterrupted(membership.ready()));
    const connection = { baseUrl: info.gatewayUrl, apiKey: info.apiKey, userId: env.NINEGATE_USER || undefined };
    return { client: createGatewayClient(connection), local: { info, kept, shared, closed: membership.closed }, leave };
  } catch (error) {
    await leave();
    throw error;
  }
}

async function using<T>(gateway: Gateway, work: (gateway: Gateway) => Promise<T>): Promise<T> {
  try {
    return await work(gateway);
  } catch (error) {
    if (!gateway.local && error instanceof GatewayError && error.status === 401) {
      throw new Failure(`The gateway refused the key in NINEGATE_API_KEY: ${error.message}`);
    }
    if (!gateway.local && error instanceof GatewayUnreachableError) {
      throw new Failure(`${error.message}. Check the address, and that the gateway is running.`);
    }
    throw error;
  } finally {
    await gateway.leave();
  }
}

/** Uses the running stack, or starts one that lasts while any command needs it. */
export const withLocalStack = async <T>(context: Context, wishes: Wishes, work: (gateway: Gateway) => Promise<T>) =>
  using(await localGateway(context, wishes), work);

export async function withGateway<T>(context: Context, work: (gateway: Gateway) => Promise<T>): Promise<T> {
  const remote = context.env.NINEGATE_GATEWAY_URL;
  return remote ? using(remoteGateway(context, remote), work) : withLocalStack(context, {}, work);
}

/** For work that does not watch for Ctrl-C itself. */
export const withClient = <T>(
  context: Context,
  work: (client: GatewayClient, gateway: Gateway) => Promise<T>,
): Promise<T> => withGateway(context, (gateway) => unlessInterrupted(work(gateway.client, gateway)));

/** Play addresses stop answering with a stack that was started for one command. */
export const isTemporary = ({ local }: Gateway): boolean => local !== undefined && !local.shared;
export const SERVE_AGAIN = 'The local stack stops with this command. `ninegate up` serves games at these addresses.';
