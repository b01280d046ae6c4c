import { Controller } from '@nestjs/common';
import type { Policy, PolicyRevision } from '@ninegate/contracts';
import { currentPolicy, findPolicy, revisePolicy, RunStore, type Sql } from '@ninegate/runs';
import { conflict, notFound } from '../http/refusals.js';
import { Serves, type Call } from '../http/serves.js';
import type { Caller } from '../tenants/caller.js';
import { QueueWatch } from './queue-watch.js';

const viewOf = ({
  createdAt,
  ...revision
}: Omit<PolicyRevision, 'createdAt'> & { createdAt: number }): PolicyRevision => ({
  ...revision,
  createdAt: createdAt ? new Date(createdAt).toISOString() : undefined,
});

async function revise(tx: Sql, caller: Caller, basedOn: number, policy: Policy, note: string) {
  const revised = await revisePolicy(tx, basedOn, { policy, note, author: caller.keyName });
  if (!revised) throw conflict(`Revision ${basedOn} is not the newest. Read the policy again.`, 'policy-changed');
  return viewOf(revised);
}

@Controller()
export class OperatorController {
  constructor(
    private readonly store: RunStore,
    private readonly queues: QueueWatch,
  ) {}

  @Serves('getPolicy')
  async policy() {
    return viewOf(await currentPolicy(this.store.sql));
  }

  @Serves('changePolicy')
  change({ caller, body, commit }: Call<'changePolicy'>) {
    return commit(({ tx }) => revise(tx, caller, body.baseRevision, body.policy, body.note));
  }

  @Serves('policyHistory')
  async history({ limit, after = Infinity }: Call<'policyHistory'>) {
    const { sql } = this.store;
    // Revisions are numbered with no gap.
    const newest = Math.min(after - 1, (await currentPolicy(sql)).revision);
    const numbers = Array.from({ length: Math.min(limit, newest + 1) }, (_, index) => newest - index);
    const revisions = await Promise.all(numbers.map(async (number) => viewOf((await findPolicy(sql, number))!)));
    return { revisions, next: numbers.at(-1) || null };
  }

  @Serves('revertPolicy')
  revert({ caller, revision, commit }: Call<'revertPolicy'>) {
    return commit(async ({ tx }) => {
      const earlier = await findPolicy(tx, revision);
      if (!earlier) throw notFound('revision');
      return revise(
        tx,
        caller,
        (await currentPolicy(tx)).revision,
        earlier.policy,
        `Reverted to revision ${revision}.`,
      );
    });
  }

  @Serves('getQueues')
  queueFigures() {
    return this.queues.report();
  }
}
