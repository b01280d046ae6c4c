import type { DesignVerdict } from '../design/index.js';
import type { Exploration } from '../page/explorer/explore.js';

const MAX_NAMES = 10;

const sentence = (what: string, names: string[]) =>
  names.length > 0 ? [`${what}: ${[...new Set(names)].slice(0, MAX_NAMES).join(', ')}.`] : [];

/** What neither the explorer nor the play spec's plays got to. */
export function whatNeverHappened(explorations: Exploration[], seen: DesignVerdict['seen']): string[] {
  const [first] = explorations;
  if (!first) return [];
  const isReached = (key: string) =>
    seen?.scenes.includes(key) || explorations.some(({ sceneStarts }) => key in sceneStarts);
  const used = new Set([...(seen?.controls ?? []), ...explorations.flatMap(({ controls }) => controls.used)]);
  const hasRestarted = seen?.beganAgain || explorations.some((each) => each.hasRestarted);
  return [
    ...sentence(
      'Scenes never reached',
      first.scenes.filter((key) => !isReached(key)),
    ),
    ...sentence(
      'Controls never used',
      first.controls.offered.filter((name) => !used.has(name)),
    ),
    ...(hasRestarted ? [] : ['The game never began again, other than by a reload.']),
  ];
}
