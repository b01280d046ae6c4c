import { hasEnded } from '@ninegate/contracts';
import { Failure } from '../failure.js';
import { withClient } from '../gateway.js';
import { interruption } from '../interruption.js';
import { shortId } from '../output/text.js';
import { findRun, onlyActiveRun } from '../runs/lookup.js';
import { describeResult } from '../runs/outcome.js';
import type { Context } from '../settings.js';

export const run = (context: Context, name: string | undefined): Promise<void> =>
  withClient(context, async (client) => {
    const { terminal } = context;
    const found = await (name ? findRun(client, name) : onlyActiveRun(client));
    if (!found) throw new Failure('No run is in progress.');
    const { runId } = found;
    if (hasEnded(found.status)) terminal.progress(`Run ${shortId(runId)} had already ended.`);
    else await client.cancelRun({ runId });

    const result = await terminal.during('Cancelling', () => client.followRun(runId, { signal: interruption() }));
    terminal.result(result, describeResult(result));
  });
