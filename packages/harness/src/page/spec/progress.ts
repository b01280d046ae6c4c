import type { Json } from '@ninegate/contracts';
import { advance } from '../driver.js';
import { seededRandom } from '../random.js';
import type { BotSettings } from './bot-play.js';
import { Player } from './player.js';
import { FIRST_POLICY, GreedyBot } from './policy.js';
import { hasEnded } from './simulation.js';
import { canFork, copy, differences, findNonFinite, findProbe, fork, liveState, valueAt } from './state.js';
import { Waiter } from './waiting.js';

const TURNS = 20;
const DRIFT_MS = 40_000;

/** Plays a little by input, stopping short of an ending, so that there is something to save. */
export async function makeProgress(bots: BotSettings) {
  const probe = findProbe();
  const start = copy(liveState());
  const player = new Player(seededRandom(bots.seed));
  const bot = new GreedyBot(FIRST_POLICY, bots.maximise, seededRandom(bots.seed));
  const waiter = new Waiter(false);
  for (let turn = 0; probe && turn < TURNS && !hasEnded(liveState(), start, bots.endings); turn++) {
    const action = bot.choose(probe, probe.actions?.() ?? [], 0);
    if (action && canFork()) {
      const future = fork(liveState());
      future.act(action.name, action.argument);
      if (hasEnded(future.state(), start, bots.endings)) break;
    }
    if (action) await ((await player.perform(action)) ? advance(50) : player.dismiss());
    else await (bot.seen.size === 0 ? player.fumble() : waiter.wait(300));
  }
  await player.dismiss();
  return {};
}

/** The paths that time alone moves, which no reload can be expected to keep exactly. */
export function driftOf(state: Json) {
  const drifting = new Set<string>();
  const future = canFork() ? fork(state) : undefined;
  const before = copy(future?.state() ?? null);
  for (let passedMs = 0; future && passedMs < DRIFT_MS; passedMs += 1000) {
    future.step(1000);
    for (const path of differences(before, future.state())) drifting.add(path);
  }
  return { drifting: [...drifting] };
}

export async function rest({ ms, bots }: { ms: number; bots: BotSettings }) {
  const before = copy(liveState());
  await advance(ms);
  const state: Json = copy(liveState());
  const broken = findNonFinite(liveState());
  return {
    state,
    drifting: [...differences(before, state), ...driftOf(state).drifting],
    ended: hasEnded(state, before, bots.endings),
    broken: broken && `${broken} is ${String(Number(valueAt(liveState(), broken)))}`,
  };
}
