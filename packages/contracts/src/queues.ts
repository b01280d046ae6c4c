import { z } from 'zod';
import { Id } from './primitives.js';

/** The queues that the outbox feeds. `runEnded` has one job for each end of a run, which the gateway takes. */
export const RUN_QUEUES = { studio: 'studio', writer: 'write', runEnded: 'run-ended' } as const;
export type RunQueue = (typeof RUN_QUEUES)[keyof typeof RUN_QUEUES];

/** It is sent again until its outbox row is gone. */
export const RunJob = z.object({ runId: Id, outboxId: z.int() });
export type RunJob = z.infer<typeof RunJob>;
