import { countRequirements, type PlaySpec, type Verdict } from '@ninegate/contracts';
import { checkOf, findingsOf, type GateFinding } from './findings.js';

/** Why `finish` must be refused for this verdict, if it must. */
export function refusalOf(
  verdict: Verdict,
  {
    snapshotHash,
    firstShown,
    roundsLeft,
  }: { snapshotHash: string; firstShown: Record<string, string>; roundsLeft: number },
): string | undefined {
  if (!verdict.passed) return 'The game fails L1, which must be mended.';
  // A failure counts as tried once the files have changed after it was shown.
  const isUntried = (finding: GateFinding) => (firstShown[checkOf(finding)] ?? snapshotHash) === snapshotHash;
  const untried = new Set(findingsOf(verdict).filter(isUntried).map(checkOf));
  if (untried.size === 0 || roundsLeft <= 0) return undefined;
  return `You have not yet tried to mend: ${[...untried].join(', ')}.`;
}

/** What a change has broken without being asked to: a check that passed and that the studio left alone, or old saves. */
export function regressionsOf(
  before: { verdict: Verdict; spec?: PlaySpec },
  after: { verdict: Verdict; spec: PlaySpec },
) {
  const definitionOf = (spec: PlaySpec | undefined, id: string) =>
    JSON.stringify(spec?.scenarios.find((scenario) => scenario.id === id));
  const passesNow = new Set(after.verdict.scenarios.filter(({ status }) => status === 'passed').map(({ id }) => id));
  const broken = before.verdict.scenarios.filter(
    ({ id, status }) =>
      status === 'passed' && !passesNow.has(id) && definitionOf(before.spec, id) === definitionOf(after.spec, id),
  );
  const losesSaves = findingsOf(after.verdict).some(({ code }) => code === 'old-save');
  return [...broken.map(({ id }) => `the scenario ${id}`), ...(losesSaves ? ["players' saves"] : [])];
}

/** A change to a game that no spec can reach is judged by L1 alone. */
export function meetsNothing(verdict: Verdict, isNewGame: boolean): boolean {
  const { met, unmet } = countRequirements(verdict.requirements);
  return met === 0 && (isNewGame || unmet > 0);
}
