import type { Condition, PlaySpec, PlayStep } from './play-spec.js';

const COMPARISONS = ['equals', 'notEquals', 'atLeast', 'atMost', 'change', 'changeBy', 'shown'] as const;

/** `board.cells` declares all that lies under it, and `*` stands for any one key. */
function declaresPath(declared: string, path: string): boolean {
  const keys = path.split('.');
  return declared.split('.').every((key, index) => index < keys.length && (key === '*' || key === keys[index]));
}

/** `cell-*` declares every name that begins with `cell-`. */
export function declaresControl(declared: string, name: string): boolean {
  const [before = '', ...rest] = declared.split('*');
  return rest.length === 0 ? declared === name : name.startsWith(before) && name.endsWith(rest.at(-1) ?? '');
}

/** What is wrong with a spec of the right shape, each as `where: what to do`. Empty when it is sound. */
export function checkPlaySpec(spec: PlaySpec): string[] {
  const problems = new Set<string>();
  const report = (where: string, problem: string) => problems.add(`${where}: ${problem}`);

  const path = (where: string, name: string) => {
    if (/[[\]*]/.test(name)) report(where, `write "${name}" as one exact path with dots, such as board.cells.0.`);
    else if (!Object.keys(spec.state).some((declared) => declaresPath(declared, name))) {
      report(where, `the path "${name}" is not declared. Add it to "state", with its meaning.`);
    }
  };
  const control = (where: string, name: string) => {
    if (name.includes('*')) report(where, `"${name}" is a family. Name one control of it.`);
    else if (!Object.keys(spec.controls).some((declared) => declaresControl(declared, name))) {
      report(where, `the control "${name}" is not declared. Add it to "controls", with its meaning.`);
    }
  };
  const covers = (where: string, ids: string[]) => {
    for (const id of ids.filter((each) => !spec.requirements.some((requirement) => requirement.id === each))) {
      report(where, `it covers "${id}", which is not the id of a requirement.`);
    }
  };
  const unique = (where: string, items: { id: string }[]) => {
    const seen = new Set<string>();
    for (const { id } of items) {
      if (seen.has(id)) report(where, `the id "${id}" is used twice. Give each its own.`);
      seen.add(id);
    }
  };
  const condition = (where: string, each: Condition) => {
    if ('control' in each) control(where, each.control);
    if (!('state' in each)) return;
    path(where, each.state);
    if (COMPARISONS.every((name) => each[name] === undefined || (name === 'shown' && !each.shown))) {
      report(where, `the condition on "${each.state}" compares nothing. Add one of ${COMPARISONS.join(', ')}.`);
    }
    if ((each.atLeast ?? -Infinity) > (each.atMost ?? Infinity)) {
      report(where, `"${each.state}" cannot be at least ${each.atLeast} and at most ${each.atMost}.`);
    }
  };
  const steps = (where: string, list: PlayStep[] = []) => {
    for (const step of list) {
      if ('tap' in step) control(where, step.tap);
      if ('drag' in step) for (const name of [step.drag, step.to]) control(where, name);
      if ('swipe' in step && step.on) control(where, step.on);
      if (!('bot' in step)) continue;
      condition(where, step.until);
      if (step.maximise) path(where, step.maximise);
      if (step.bot === 'greedy' && !step.maximise && !spec.economy) {
        report(where, 'a greedy bot needs a value to raise. Add "maximise" to the step, or an "economy".');
      }
    }
  };
  const followsStart = (where: string, [first]: PlayStep[]) => {
    const [opening] = spec.start ?? [];
    if (opening && 'tap' in opening && first && 'tap' in first && first.tap === opening.tap) {
      report(where, `"start" has already tapped "${first.tap}" when these steps begin. Leave that step out.`);
    }
  };

  for (const name of Object.keys(spec.state).filter((each) => /[[\]<>{}\s]/.test(each))) {
    report('state', `write "${name}" with dots only, and * for any key: orders.*.reward.`);
  }
  unique('requirements', spec.requirements);
  unique('scenarios', spec.scenarios);
  steps('start', spec.start);
  for (const name of spec.saved ?? []) path('saved', name);

  for (const scenario of spec.scenarios) {
    const where = `scenario ${scenario.id}`;
    covers(where, scenario.covers);
    for (const name of Object.keys(scenario.given ?? {})) path(where, name);
    steps(where, scenario.steps);
    if (!scenario.fromTitle) followsStart(where, scenario.steps);
    for (const each of scenario.expect) condition(where, each);
    const repeatsGiven = (each: Condition) => 'state' in each && !each.shown && each.state in (scenario.given ?? {});
    if (scenario.steps.length === 0 && scenario.expect.every(repeatsGiven)) {
      report(where, 'it has no steps and expects only what it was given, so it proves nothing. Add the action.');
    }
  }

  for (const [name, route] of Object.entries(spec.outcome ?? {})) {
    if (!route) continue;
    const where = `outcome.${name}`;
    covers(where, route.covers);
    steps(where, [...route.steps, ...(route.again ?? [])]);
    followsStart(where, route.steps);
    for (const each of [...route.expect, ...(route.fresh ?? [])]) condition(where, each);
  }

  for (const wire of spec.wiring) {
    const where = `wiring ${wire.action}`;
    covers(where, wire.covers);
    for (const name of [...Object.keys(wire.given ?? {}), ...wire.changes]) path(where, name);
  }

  if (spec.economy) {
    const { maximise, currencies, unlocks, hours } = spec.economy;
    for (const name of [maximise, ...currencies]) path('economy', name);
    unique('economy.unlocks', unlocks);
    for (const { id, when, withinMinutes, covers: ids } of unlocks) {
      const where = `unlock ${id}`;
      covers(where, ids);
      condition(where, when);
      if (!('state' in when) || when.shown)
        report(where, 'economy bots see no screen. Make "when" a plain state condition.');
      if ((withinMinutes ?? 0) > hours * 60) report(where, `the bots play only ${hours} hours. Raise "hours".`);
    }
  }
  return [...problems];
}
