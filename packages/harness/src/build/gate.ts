import { posix } from 'node:path';
import type { Finding, GateResult } from '@ninegate/contracts';

const MAX_FINDINGS = 25;
const MAX_OTHER_PLACES = 12;
/** What the compiler says of values whose types were lost with an import. */
const LOST_TYPE = /'unknown'|'any' type/;

/** The same missing file is named differently from each folder. */
const causeOf = ({ message, file = '' }: Finding) =>
  message.replace(/"(\.\.?\/[^"]+)"/, (_, path: string) => posix.join(posix.dirname(file), path));

/** One cause, such as a renamed export, breaks many lines in the same words. */
function fold(findings: Finding[]): Finding[] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) groups.set(causeOf(finding), [...(groups.get(causeOf(finding)) ?? []), finding]);
  return [...groups.values()].flatMap((group) => {
    const [, ...others] = new Set(group.map(({ file, line }) => `${file}:${line}`));
    const [first] = group;
    if (!first || others.length === 0) return first ?? [];
    const more = others.length > MAX_OTHER_PLACES ? ` and ${others.length - MAX_OTHER_PLACES} more` : '';
    const places = others.slice(0, MAX_OTHER_PLACES).join(', ') + more;
    return { ...first, message: `${first.message.replace(/\.$/, '')}. Also at ${places}.` };
  });
}

/** The bundler's findings come first, and the type errors that only follow from them are left out. */
export function buildGate(bundling: Finding[], typeErrors: Finding[]): GateResult {
  const hasBrokenImport = bundling.some(({ code }) => code === 'broken-import');
  const isSymptom = (error: Finding) =>
    (hasBrokenImport && LOST_TYPE.test(error.message)) ||
    bundling.some(({ file, line }) => file === error.file && line === error.line);
  const all = fold([...bundling, ...typeErrors.filter((error) => !isSymptom(error))]);
  const findings = all.slice(0, MAX_FINDINGS);
  if (all.length > MAX_FINDINGS) {
    findings.push({ code: 'more-errors', message: `${all.length - MAX_FINDINGS} more errors follow these.` });
  }
  return { id: 'build', layer: 'L1', status: findings.length > 0 ? 'failed' : 'passed', findings };
}
