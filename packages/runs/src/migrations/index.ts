import { CreateRuns1798848000000 } from './create-runs.js';

export const RUN_MIGRATIONS = [CreateRuns1798848000000];
