import type { Action, Context, Cost } from '../core/rules.js';
import { capped, lookUp, requireAmount, zeroFor } from './checks.js';
import { countOf } from './inventory.js';
import { gain } from './resources.js';

/** A quest or an achievement: done when a count reaches its goal. */
export interface Quest {
  /** The name given to `countFor`. Several quests may share one. */
  count: string;
  goal: number;
  reward?: Cost;
  /** The quest that must be claimed first. */
  after?: string;
}

export type Quests = Readonly<Record<string, Quest>>;
export type QuestStatus = 'locked' | 'active' | 'done' | 'claimed';

export interface QuestLog {
  counts: Record<string, number>;
  claimed: string[];
}

export const createQuestLog = (quests: Quests): QuestLog => ({
  counts: zeroFor(Object.values(quests).map((quest) => quest.count)),
  claimed: [],
});

export function countFor(log: QuestLog, count: string, amount = 1): void {
  requireAmount(`The amount for the count "${count}"`, amount);
  log.counts[count] = capped(countOf(log.counts, count) + amount);
}

/** For a record, such as the highest tier: the count only ever rises to `value`. */
export function countBest(log: QuestLog, count: string, value: number): void {
  requireAmount(`The value for the count "${count}"`, value);
  log.counts[count] = capped(Math.max(countOf(log.counts, count), value));
}

/** From 0 to the goal. */
export const questProgress = (log: QuestLog, quest: Quest): number =>
  Math.min(quest.goal, countOf(log.counts, quest.count));

export function questStatus(log: QuestLog, quests: Quests, id: string): QuestStatus {
  const quest = lookUp('quest', quests, id);
  if (log.claimed.includes(id)) return 'claimed';
  if (quest.after !== undefined && !log.claimed.includes(quest.after)) return 'locked';
  return questProgress(log, quest) >= quest.goal ? 'done' : 'active';
}

function claim(state: object, log: QuestLog, quests: Quests, id: string): void {
  log.claimed.push(id);
  gain(state, quests[id]!.reward ?? {});
}

/** For achievements, which need no tap: pays every one that is done, and returns their ids. */
export function claimAllDone(state: object, log: QuestLog, quests: Quests): string[] {
  const done = Object.keys(quests).filter((id) => questStatus(log, quests, id) === 'done');
  for (const id of done) claim(state, log, quests, id);
  return done;
}

/** The whole action that claims a reward. Its argument is the quest's id. */
export function claimAction<State extends object>(
  quests: Quests,
  logIn: (state: State) => QuestLog,
  claimed?: (state: State, id: string, context: Context) => void,
): Action<State, string> {
  const ids = Object.keys(quests);
  return {
    options: () => ids,
    when: (state, id) => questStatus(logIn(state), quests, id) === 'done',
    run(state, id, context) {
      claim(state, logIn(state), quests, id);
      claimed?.(state, id, context);
    },
  };
}
