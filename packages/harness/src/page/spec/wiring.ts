import type { Json, PlaySpec, ProbeAction } from '@ninegate/contracts';
import { seededRandom } from '../random.js';
import type { BotSettings } from './bot-play.js';
import { describeAction } from './player.js';
import { FIRST_POLICY, GreedyBot, randomBot } from './policy.js';
import { hasEnded, Simulation } from './simulation.js';
import { copy, differences, equal, fork, list, missingPath, Problem, valueAt, withGiven } from './state.js';

const MAX_TURNS = 6000;
const MAX_SAMPLES = 40;
/** Between samples, so that they come from different stages of the game. */
const SAMPLE_EVERY_TURNS = 5;
/** An effect may come at once, or as a timer or a rate works itself out. */
const DELAYS_MS = [0, 1000, 9000, 50_000];

type Wire = PlaySpec['wiring'][number];

/** The paths that end up different from a twin that only waited. */
function reachedBy(action: ProbeAction, state: Json, paths: string[], changed: Set<string>): string[] {
  const [acted, twin, secondTwin] = [fork(state), fork(state), fork(state)];
  acted.act(action.name, action.argument);
  for (const path of differences(state, acted.state())) changed.add(path.split('.').slice(0, 2).join('.'));
  const reached = new Set<string>();
  for (const ms of DELAYS_MS) {
    if (ms > 0) for (const rules of [acted, twin, secondTwin]) rules.step(ms);
    for (const path of paths) {
      const [value, waited, waitedToo] = [acted, twin, secondTwin].map((rules) => valueAt(rules.state(), path));
      // Twins that disagree draw on chance that is not in the state, and then a difference proves nothing.
      if (!equal(value, waited) && equal(waited, waitedToo)) reached.add(path);
    }
    if (reached.size === paths.length) break;
  }
  return [...reached];
}

/** Plays the rules until the action is possible, and sees which of the named paths it reaches. */
export function checkWire({ wire, start, bots }: { wire: Wire; start: Json; bots: BotSettings }) {
  const opening = withGiven(start, wire.given ?? {});
  const absent = wire.changes.find((path) => valueAt(opening, path.split('.')[0] ?? '') === undefined);
  if (absent) throw missingPath(opening, absent);

  const random = seededRandom(bots.seed);
  const offered = new Set<string>();
  const changed = new Set<string>();
  let unreached = wire.changes;
  let example: ProbeAction | undefined;

  for (const bot of [new GreedyBot(FIRST_POLICY, bots.maximise, random), randomBot(random)]) {
    const simulation = new Simulation(opening, bot);
    let [samples, nextSampleTurn] = [0, 0];
    while (
      simulation.turns < MAX_TURNS &&
      samples < MAX_SAMPLES &&
      !hasEnded(simulation.state, opening, bots.endings)
    ) {
      const actions = simulation.rules.actions();
      for (const { name } of actions) offered.add(name);
      const matching = actions.filter(({ name }) => name === wire.action);
      const action = matching[Math.floor(random() * matching.length)];
      if (action && simulation.turns >= nextSampleTurn) {
        const reached = reachedBy(action, copy(simulation.state), unreached, changed);
        unreached = unreached.filter((path) => !reached.includes(path));
        if (unreached.length === 0) return {};
        example ??= action;
        nextSampleTurn = simulation.turns + SAMPLE_EVERY_TURNS * ++samples;
      }
      simulation.turn();
    }
  }

  if (!example) {
    throw new Problem(
      'missing-action',
      `The action "${wire.action}" never became possible in long play. The rules offered ${list([...offered])}.`,
      'Give the action this exact name, and list its options so that it is offered whenever it is allowed.',
    );
  }
  throw new Problem(
    'not-wired',
    `The action "${wire.action}" never changes ${list(unreached)}. Tried at many points of play (first as ${describeAction(example)}), it changes only ${list([...changed], 12)}.`,
    'Update that state in the action, or in a reaction to its event.',
  );
}
