import type { Finding, GateId, GateResult, PlaySpec, RequirementResult } from '@ninegate/contracts';

const MAX_FINDINGS = 12;

/** One scenario, route, wire or unlock, judged. It has passed if it has no findings. */
export interface Check {
  id: string;
  covers: string[];
  findings: Finding[];
}

export interface GateOutcome {
  checks?: Check[];
  /** Those that belong to no one check. */
  findings?: Finding[];
  /** Why nothing could be established. */
  skipped?: string;
}

export function toGate(id: GateId, { checks = [], findings = [], skipped }: GateOutcome, spec: PlaySpec): GateResult {
  const named = checks.flatMap((check) => {
    const system = spec.requirements.find((requirement) => check.covers.includes(requirement.id))?.system;
    return check.findings.map((finding): Finding => ({ ...finding, scenario: check.id, ...(system && { system }) }));
  });
  const all = fold([...findings, ...named]).slice(0, MAX_FINDINGS);
  if (all.length === 0 && skipped) return { id, layer: 'L2', status: 'skipped', findings: [], reason: skipped };
  return { id, layer: 'L2', status: all.length > 0 ? 'failed' : 'passed', findings: all };
}

/** One cause can stop many scenarios in the same words. */
function fold(findings: Finding[]): Finding[] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) groups.set(finding.message, [...(groups.get(finding.message) ?? []), finding]);
  return [...groups.values()].flatMap(([first, ...repeats]) => {
    const others = repeats.flatMap(({ scenario }) => scenario ?? []);
    if (!first || others.length === 0) return first ?? [];
    return { ...first, message: `${first.message} The same stops ${others.join(', ')}.` };
  });
}

export function requirementResults({ requirements }: PlaySpec, checks: Check[]): RequirementResult[] {
  return requirements.map((requirement) => {
    const covering = checks.filter(({ covers }) => covers.includes(requirement.id));
    const isMet = covering.every(({ findings }) => findings.length === 0);
    return { ...requirement, status: covering.length === 0 ? 'unchecked' : isMet ? 'met' : 'unmet' };
  });
}
