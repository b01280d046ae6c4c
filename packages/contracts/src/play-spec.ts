import { z } from 'zod';
import { Json } from './primitives.js';

const Name = z.string().min(1).max(120);

/** Dots between keys and indexes: `board.cells.0`. An array's `length` can be read. */
const StatePath = Name;

export const Condition = z.union([
  z.strictObject({
    state: StatePath,
    equals: Json.optional(),
    notEquals: Json.optional(),
    atLeast: z.number().optional(),
    atMost: z.number().optional(),
    /** Against its value before the first step. */
    change: z.enum(['up', 'down', 'any', 'none']).optional(),
    changeBy: z.number().optional(),
    /** The player must also be able to read the value on screen. */
    shown: z.boolean().optional(),
  }),
  z.strictObject({ text: Name }),
  z.strictObject({ noText: Name }),
  z.strictObject({ control: Name }),
]);
export type Condition = z.infer<typeof Condition>;

export const BotName = z.enum(['idle', 'random', 'greedy']);
export type BotName = z.infer<typeof BotName>;

const HoldMs = z.int().min(1).max(60_000).optional();

export const PlayStep = z.union([
  z.strictObject({ tap: Name, times: z.int().min(1).max(200).optional(), holdMs: HoldMs }),
  z.strictObject({ drag: Name, to: Name }),
  z.strictObject({ swipe: z.enum(['left', 'right', 'up', 'down']), on: Name.optional() }),
  /** `ArrowRight+Space` holds both. */
  z.strictObject({ key: Name, holdMs: HoldMs }),
  z.strictObject({ waitMs: z.int().min(1).max(600_000) }),
  z.strictObject({
    bot: BotName,
    until: Condition,
    maxMs: z.int().min(1).max(86_400_000).optional(),
    /** What a greedy bot raises, if not the economy's value. */
    maximise: StatePath.optional(),
  }),
  z.strictObject({ reload: z.literal(true) }),
  /** Closes the game, and opens it again this much later. */
  z.strictObject({
    awayMs: z
      .int()
      .min(1)
      .max(31 * 86_400_000),
  }),
]);
export type PlayStep = z.infer<typeof PlayStep>;

export const Requirement = z.strictObject({ id: Name, system: Name, text: z.string().min(1).max(1000) });
export type Requirement = z.infer<typeof Requirement>;

const Given = z.record(StatePath, Json);

export const Scenario = z.strictObject({
  id: Name,
  covers: z.array(Name).default([]),
  /** Begins on the first screen, without the spec's `start`. */
  fromTitle: z.boolean().optional(),
  given: Given.optional(),
  steps: z.array(PlayStep).max(100).default([]),
  expect: z.array(Condition).min(1).max(20),
});
export type Scenario = z.infer<typeof Scenario>;

/** A way from the spec's `start` to an ending by input alone, and from there into play again. */
export const OutcomeRoute = z.strictObject({
  covers: z.array(Name).default([]),
  steps: z.array(PlayStep).max(100),
  expect: z.array(Condition).min(1).max(20),
  again: z.array(PlayStep).max(20).optional(),
  /** What holds once play has begun again. */
  fresh: z.array(Condition).max(20).optional(),
});
export type OutcomeRoute = z.infer<typeof OutcomeRoute>;

export const PlaySpec = z.strictObject({
  /** The state paths that the spec uses, each with its meaning: the writer's interface to build to. */
  state: z.record(StatePath, z.string()).default({}),
  /** The control names that it uses. `cell-*` declares a family. */
  controls: z.record(Name, z.string()).default({}),
  /** From the first screen into play. Scenarios, their twins and routes all begin with it. */
  start: z.array(PlayStep).max(20).optional(),
  requirements: z.array(Requirement).max(200).default([]),
  scenarios: z.array(Scenario).max(200).default([]),
  outcome: z.strictObject({ goal: OutcomeRoute.optional(), failure: OutcomeRoute.optional() }).optional(),
  /** Each rule action, by name, and the state of other systems that it must reach. */
  wiring: z
    .array(
      z.strictObject({
        action: Name,
        given: Given.optional(),
        changes: z.array(StatePath).min(1),
        covers: z.array(Name).default([]),
      }),
    )
    .max(200)
    .default([]),
  /** The paths that must survive a reload. */
  saved: z.array(StatePath).max(200).optional(),
  economy: z
    .strictObject({
      /** The value that the greedy bot raises. */
      maximise: StatePath,
      currencies: z.array(StatePath).default([]),
      /** What good play must reach, and how soon. */
      unlocks: z
        .array(
          z.strictObject({
            id: Name,
            when: Condition,
            withinMinutes: z.number().positive().optional(),
            covers: z.array(Name).default([]),
          }),
        )
        .default([]),
      hours: z.number().positive().max(24).default(2),
    })
    .optional(),
});
export type PlaySpec = z.infer<typeof PlaySpec>;
