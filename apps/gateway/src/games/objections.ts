import type { Verdict } from '@ninegate/contracts';

const failed = ({ gates }: Verdict) => gates.filter(({ status }) => status === 'failed');

/** Why a project cannot become a version at all. */
export function failureOf(verdict: Verdict): string | undefined {
  if (verdict.passed) return undefined;
  const gate = failed(verdict).find(({ layer }) => layer === 'L1');
  return `It fails the ${gate?.id ?? 'L1'} gate. ${gate?.findings[0]?.message ?? ''}`.trim();
}

/** What it breaks that worked in the version that it is based on. A scenario that was taken out is not broken. */
export function regressionOf(before: Verdict, after: Verdict): string | undefined {
  const passed = new Set(before.scenarios.filter(({ status }) => status === 'passed').map(({ id }) => id));
  const broken = after.scenarios.filter(({ id, status }) => status !== 'passed' && passed.has(id));
  const losesSaves = (verdict: Verdict) => failed(verdict).some(({ id }) => id === 'save');
  const harms = [
    ...broken.map(({ id }) => `the scenario ${id}`),
    ...(losesSaves(after) && !losesSaves(before) ? ["players' saves"] : []),
  ];
  return harms.length > 0 ? `It breaks ${harms.join(', ')}. Set \`force\` to accept that.` : undefined;
}
