import type { GatewayClient } from '@ninegate/client';
import type { RunView } from '@ninegate/contracts';
import { Failure } from '../failure.js';
import { withGateway } from '../gateway.js';
import { shortId } from '../output/text.js';
import { allowanceOf, type AllowanceFlags } from '../runs/brief.js';
import { seeThrough } from '../runs/follow.js';
import { findRun, onlyActiveRun } from '../runs/lookup.js';
import type { Context } from '../settings.js';

interface Flags extends AllowanceFlags {
  answer?: string;
  approve?: boolean;
  reject?: boolean;
}

async function latestRun(client: GatewayClient): Promise<RunView> {
  const found = (await onlyActiveRun(client)) ?? (await client.listRuns({ limit: 1 })).runs[0];
  if (!found) throw new Failure('There is no run yet. `ninegate create` begins one.');
  return found;
}

async function answer(client: GatewayClient, { runId, status, result }: RunView, flags: Flags): Promise<RunView> {
  const question = result?.question;
  if (!question) throw new Failure(`Run ${shortId(runId)} is ${status}, and waits for no answer.`);
  const isRuling = Boolean(flags.approve ?? flags.reject);
  if (question.kind === 'approval' && !isRuling) throw new Failure('It waits for --approve or --reject.');
  if (question.kind === 'question' && (isRuling || !flags.answer)) throw new Failure('It waits for an --answer.');
  const approved = isRuling ? flags.approve === true : undefined;
  return client.answerRun({ runId, body: { toolCallId: question.toolCallId, approved, text: flags.answer } });
}

export const run = (context: Context, name: string | undefined, flags: Flags): Promise<number> =>
  withGateway(context, async (gateway) => {
    const { client } = gateway;
    let found = await (name ? findRun(client, name) : latestRun(client));
    if (flags.answer !== undefined || flags.approve || flags.reject) {
      found = await answer(client, found, flags);
    } else if (found.status === 'stopped' || found.status === 'failed') {
      context.terminal.progress(`Run ${shortId(found.runId)} ${found.status}. Carrying on with a new allowance.`);
      found = await client.resumeRun({ runId: found.runId, body: { options: allowanceOf(flags) } });
    } else if (flags.budget ?? flags.rounds) {
      throw new Failure(`Run ${shortId(found.runId)} is ${found.status}. Only one that stopped takes a new allowance.`);
    }
    return seeThrough(context, gateway, found, flags);
  });
