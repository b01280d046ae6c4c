import { z } from 'zod';
import { CostDimension, CostQuery, CostReport, DifferencePage } from '../ledger.js';
import { Id } from '../primitives.js';
import { Flag, pageSize, type Route } from './route.js';

const whose = {
  gameId: Id.optional(),
  runId: Id.optional(),
  everyone: Flag.describe("The whole tenant's. Needs the `tenant` scope"),
};

export const COST_ROUTES = {
  getCosts: {
    method: 'GET',
    path: '/costs',
    summary: "What the user's games cost, from the ledger",
    scope: 'read',
    query: CostQuery.pick({ from: true, to: true, timeZone: true }).extend({
      ...whose,
      by: z
        .union([z.array(CostDimension), z.string().transform((list) => list.split(','))])
        .pipe(z.array(CostDimension).max(9))
        .default([])
        .describe('Repeated, or separated by commas'),
    }),
    response: CostReport,
  },
  listDifferences: {
    method: 'GET',
    path: '/costs/differences',
    summary: 'Calls on which the ledger and the model gateway disagree',
    scope: 'read',
    query: z.object({ ...whose, limit: pageSize(200, 1000), after: Id.optional() }),
    response: DifferencePage,
  },
} as const satisfies Record<string, Route>;
