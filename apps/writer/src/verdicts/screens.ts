import type { Screenshot, Verdict } from '@ninegate/contracts';

const KINDS = [/^title$/, /^after (?!scenario )/, /^after scenario /, /^goal/, /^phone/];
const MOST_NEW_SCENARIOS = 2;

/** The best of play, then one of each kind in turn, so that many of one kind crowd no other out; then the rest. */
export function tellingScreens({ screenshots, cover }: Verdict): Screenshot[] {
  const byKind = KINDS.map((kind) => screenshots.filter(({ hash, label }) => hash !== cover && kind.test(label)));
  const inTurn = screenshots.flatMap((_, turn) => byKind.flatMap((screens) => screens[turn] ?? []));
  return [...new Set([...screenshots.filter(({ hash }) => hash === cover).slice(0, 1), ...inTurn, ...screenshots])];
}

/** Where the scenarios that a change has added end: most likely, the very thing that was asked for. */
export function newScenarioScreens({ screenshots, scenarios }: Verdict, base: Verdict | undefined): Screenshot[] {
  const added = base ? scenarios.filter(({ id }) => !base.scenarios.some((old) => old.id === id)) : [];
  return screenshots
    .filter(({ label }) => added.some(({ id }) => label === `after scenario ${id}`))
    .slice(0, MOST_NEW_SCENARIOS);
}
