import { addAt, amountAt } from '../core/paths.js';
import type { Cost } from '../core/rules.js';
import { capped, requireAmount, requirePositive } from './checks.js';
import { gain } from './resources.js';
import { runTimer, type Timer } from './timers.js';

/** One batch, by state path. */
export interface Recipe {
  takes?: Cost;
  gives: Cost;
}

/** How many whole batches the state has the inputs for. */
export function batchesPossible(state: object, { takes = {} }: Recipe): number {
  let batches = Infinity;
  for (const path in takes) {
    requireAmount(`The input "${path}" of a recipe`, takes[path]!);
    if (takes[path]! > 0) batches = Math.min(batches, Math.floor(amountAt(state, path) / takes[path]!));
  }
  return Math.max(0, batches);
}

/** Makes up to `batches` at once. Returns how many the inputs allowed. */
export function craft(state: object, recipe: Recipe, batches = 1): number {
  requireAmount('The batches for craft', batches);
  const made = Math.min(Math.floor(capped(batches)), batchesPossible(state, recipe));
  if (made === 0) return 0;
  for (const [path, amount] of Object.entries(recipe.takes ?? {})) {
    // With very large amounts the product can round to a little more than is held.
    addAt(state, path, -Math.min(amount * made, amountAt(state, path)));
  }
  gain(state, recipe.gives, made);
  return made;
}

/** Each of `workers` makes a batch every `recipe.ms`, and waits while inputs are lacking. Returns the batches made. */
export function produce(state: object, timer: Timer, recipe: Recipe & { ms: number }, ms: number, workers = 1): number {
  requireAmount('The workers for produce', workers);
  if (batchesPossible(state, recipe) === 0) return 0;
  return craft(state, recipe, runTimer(timer, capped(ms * workers), recipe.ms));
}

/** Something being cooked, built or grown. */
export interface Job {
  id: string;
  leftMs: number;
  totalMs: number;
}

export function startJob(jobs: Job[], id: string, ms: number): void {
  requirePositive('The time for startJob', ms);
  jobs.push({ id, leftMs: ms, totalMs: ms });
}

/** Works on the first `slots` jobs while the rest queue. Removes those that finish, and returns their ids. */
export function runJobs(jobs: Job[], ms: number, slots = Infinity): string[] {
  requireAmount('The time for runJobs', ms);
  const finished: string[] = [];
  for (let left = ms; left > 0 && jobs.length > 0 && slots >= 1;) {
    const active = jobs.slice(0, slots);
    const step = active.reduce((soonest, job) => Math.min(soonest, job.leftMs), left);
    requireAmount("A job's leftMs", step);
    for (const job of active) {
      if ((job.leftMs -= step) > 0) continue;
      jobs.splice(jobs.indexOf(job), 1);
      finished.push(job.id);
    }
    left -= step;
  }
  return finished;
}
