import { addAt, amountAt } from './paths.js';
import { createRandom } from './random.js';
import type { Actions, Context, Cost, FullState, Gesture, Rule, Rules, Untyped } from './rules.js';
import { newState, upgradeState } from './states.js';
import { tr, type Words } from './words.js';

const EIGHT_HOURS_MS = 8 * 3_600_000;
const MAX_EVENT_DEPTH = 50;
const NOT_ENOUGH = { en: 'Not enough {name}', zh: '{name}不足' };

/** Events that the kit itself sends. */
export const KIT_EVENTS = { toast: 'kit:toast', replaced: 'kit:replaced' } as const;

type ArgumentOf<Named extends { run: (...args: Untyped[]) => void }> = Parameters<Named['run']>['length'] extends 0 | 1
  ? void
  : Parameters<Named['run']>[1];
type Arguments<Argument> = undefined extends Argument ? [argument?: Argument] : [argument: Argument];

/** An action with its argument, not yet done. A control that holds one shows its price and enables itself. */
export interface Intent {
  name: string;
  argument: unknown;
}

export interface PossibleAction {
  name: string;
  argument?: Untyped;
  cost: Cost;
  via?: Gesture[];
}

type Listener = (event: string, data: Untyped) => void;

/** A state and its rules. It draws nothing and reads no clock, so it runs as well without a browser. */
export class Game<State = Untyped, Named extends Actions<State> = Actions<State>> {
  /** The same object for the life of the page: loads and restarts replace its contents. */
  readonly state = {} as FullState<State>;
  private readonly context: Context;
  private readonly listeners = new Set<Listener>();
  private readonly unheard: [event: string, data: unknown][] = [];
  private eventDepth = 0;
  private unspentMs = 0;

  constructor(
    readonly rules: Rules<State, Named>,
    saved?: unknown,
  ) {
    const { state } = this;
    this.context = {
      random: createRandom({
        get seed() {
          return state.kit.seed;
        },
        set seed(seed) {
          state.kit.seed = seed;
        },
      }),
      emit: (event, data) => this.emit(event, data),
      toast: (text) => this.emit(KIT_EVENTS.toast, text),
    };
    if (saved === undefined) this.restart();
    else this.load(saved);
  }

  action<Name extends keyof Named & string>(name: Name, ...[argument]: Arguments<ArgumentOf<Named[Name]>>): Intent {
    return { name, argument };
  }

  can<Name extends keyof Named & string>(name: Name, ...[argument]: Arguments<ArgumentOf<Named[Name]>>): boolean {
    return this.allows({ name, argument });
  }

  /** Does the action if the rules allow it. */
  act<Name extends keyof Named & string>(name: Name, ...[argument]: Arguments<ArgumentOf<Named[Name]>>): boolean {
    return this.perform({ name, argument });
  }

  perform(intent: Intent): boolean {
    if (!this.allows(intent)) return false;
    for (const [path, amount] of Object.entries(this.costOf(intent))) addAt(this.state, path, -amount);
    this.ruleOf(intent).run(this.state, intent.argument, this.context);
    this.emit(intent.name, intent.argument);
    this.settle();
    return true;
  }

  allows(intent: Intent): boolean {
    return this.permission(intent) === true && this.lacking(intent.name, this.costOf(intent)) === undefined;
  }

  /** Why an action is refused, if the rules have words for it. */
  refusal(intent: Intent): Words | undefined {
    const permission = this.permission(intent);
    if (permission !== true) return permission || undefined;
    const path = this.lacking(intent.name, this.costOf(intent));
    return path && tr(NOT_ENOUGH, { name: this.rules.resources?.[path]?.name ?? path });
  }

  /** Whether the rules allow an action, price apart. */
  permission(intent: Intent): boolean | Words {
    const rule = this.ruleOf(intent);
    return this.state.kit.outcome === 'playing' && (rule.when ? rule.when(this.state, intent.argument) : true);
  }

  costOf(intent: Intent): Cost {
    return this.ruleOf(intent).cost?.(this.state, intent.argument) ?? {};
  }

  possibleActions(only?: string): PossibleAction[] {
    const possible: PossibleAction[] = [];
    for (const [name, rule] of Object.entries(this.rules.actions)) {
      if (only !== undefined && name !== only) continue;
      for (const argument of rule.options?.(this.state) ?? [undefined]) {
        if (this.permission({ name, argument }) !== true) continue;
        const cost = this.costOf({ name, argument });
        if (this.lacking(name, cost) !== undefined) continue;
        possible.push({
          name,
          cost,
          ...(argument !== undefined && { argument }),
          ...(rule.via && { via: rule.via(this.state, argument) }),
        });
      }
    }
    return possible;
  }

  /** Advances by whole ticks and keeps the remainder, so the result does not depend on the frame rate. */
  step(ms: number): void {
    const { tickMs = 100 } = this.rules;
    this.unspentMs += ms;
    // Frame times are fractions whose sum can fall a rounding error short of a tick.
    for (; this.unspentMs >= tickMs - 1e-6; this.unspentMs -= tickMs) {
      if (this.state.kit.outcome !== 'playing') {
        this.unspentMs = 0;
        return;
      }
      this.state.kit.playedMs += tickMs;
      this.rules.tick?.(this.state, tickMs, this.context);
      this.settle();
    }
  }

  returnAfter(awayMs: number): void {
    if (!(awayMs > 0) || this.state.kit.outcome !== 'playing') return;
    this.rules.offline?.(this.state, Math.min(awayMs, this.rules.maxOfflineMs ?? EIGHT_HOURS_MS), this.context);
    this.settle();
  }

  /** A clock that is set back brings no day twice. */
  reachDay(day: number): void {
    const { kit } = this.state;
    if (day <= kit.day || kit.outcome !== 'playing') return;
    const days = kit.day === 0 ? 0 : day - kit.day;
    kit.day = day;
    this.rules.newDay?.(this.state, days, this.context);
    this.settle();
  }

  restart(seed = Math.floor(Math.random() * 2 ** 32)): void {
    const next = newState(this.rules, seed);
    if ('kit' in this.state) {
      this.rules.keep?.(this.state, next);
      // Whoever has seen the whole tutorial is spared it.
      if (!this.tutorialStep) next.kit.tutorialStep = this.state.kit.tutorialStep;
    }
    this.replace(next);
    this.rules.begin?.(this.state, this.context);
    this.settle();
  }

  /** Throws, and changes nothing, if the save cannot be read. */
  load(saved: unknown): void {
    this.replace(upgradeState(this.rules, saved));
    this.deliver();
  }

  get tutorialStep() {
    return this.rules.tutorial?.[this.state.kit.tutorialStep];
  }

  skipTutorial(): void {
    this.state.kit.tutorialStep = this.rules.tutorial?.length ?? 0;
  }

  /** Hears every event, once the action or tick that sent it is complete. Returns the way to stop. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private ruleOf({ name }: Intent): Rule<State, unknown> {
    const { actions } = this.rules;
    if (Object.hasOwn(actions, name)) return actions[name]!;
    throw new Error(`There is no action "${name}". The actions are: ${Object.keys(actions).join(', ')}.`);
  }

  private lacking(action: string, cost: Cost): string | undefined {
    for (const path in cost) {
      if (!(cost[path]! >= 0))
        throw new Error(`The cost of the action "${action}" in "${path}" is ${cost[path]}. It must be 0 or more.`);
      if (amountAt(this.state, path) < cost[path]!) return path;
    }
    return undefined;
  }

  private replace(next: FullState<State>): void {
    for (const key of Object.keys(this.state)) if (!(key in next)) Reflect.deleteProperty(this.state, key);
    Object.assign(this.state, next);
    this.unspentMs = 0;
    this.unheard.push([KIT_EVENTS.replaced, undefined]);
  }

  private emit(event: string, data: unknown): void {
    if (this.eventDepth > MAX_EVENT_DEPTH) throw new Error(`The event "${event}" keeps causing itself.`);
    if (this.listeners.size > 0) this.unheard.push([event, data]);
    if (this.tutorialStep?.until === event) this.state.kit.tutorialStep++;
    this.eventDepth++;
    try {
      this.rules.on?.[event]?.(this.state, data, this.context);
    } finally {
      this.eventDepth--;
    }
  }

  private settle(): void {
    const { state, rules } = this;
    const until = this.tutorialStep?.until;
    if (typeof until === 'function' && until(state)) state.kit.tutorialStep++;
    if (rules.won?.(state)) state.kit.outcome = 'won';
    else if (rules.lost?.(state)) state.kit.outcome = 'lost';
    this.deliver();
  }

  private deliver(): void {
    if (this.unheard.length === 0) return;
    for (const [event, data] of this.unheard.splice(0)) for (const listener of this.listeners) listener(event, data);
  }
}

export function defineGame<State extends object, Named extends Actions<State>>(
  rules: Rules<State, Named>,
): Game<State, Named> {
  return new Game(rules);
}
