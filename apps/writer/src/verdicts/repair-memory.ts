import { PROJECT_PATHS, type ProjectFiles, type Verdict } from '@ninegate/contracts';
import { type HostedRun, ownPaths, readableText } from '@ninegate/host';
import { recallRepairs, rememberRepairs } from '@ninegate/runs';
import { structuredPatch } from 'diff';
import { checkOf, findingsOf, type GateFinding, signatureOf } from './findings.js';

/** A larger change says nothing about which part of it was the repair. */
const MAX_REPAIR = { lines: 16, chars: 1200 };

function differenceOf(before: ProjectFiles, after: ProjectFiles, paths: readonly string[]): string | undefined {
  const lines: string[] = [];
  for (const path of paths) {
    const [old, now] = [before, after].map((files) => readableText(files.get(path) ?? new Uint8Array()) ?? '');
    if (old === now) continue;
    const options = { context: 0, maxEditLength: MAX_REPAIR.lines };
    const patch = structuredPatch(path, path, old ?? '', now ?? '', '', '', options);
    if (!patch) return undefined;
    lines.push(...patch.hunks.flatMap((hunk) => hunk.lines));
  }
  const text = lines.map((line) => `    ${line}`).join('\n');
  return lines.length > 0 && lines.length <= MAX_REPAIR.lines && text.length <= MAX_REPAIR.chars ? text : undefined;
}

/** The findings that are gone because their gate has run again and no longer makes them. */
export function mendedFindings(before: Verdict, after: Verdict): GateFinding[] {
  const stillFailing = new Set(findingsOf(after).map(checkOf));
  const ranAgain = new Set(after.gates.filter(({ status }) => status !== 'skipped').map(({ id }) => id));
  return findingsOf(before).filter((finding) => ranAgain.has(finding.gate) && !stillFailing.has(checkOf(finding)));
}

export function remember(hosted: HostedRun, mended: readonly GateFinding[], before: ProjectFiles, after: ProjectFiles) {
  const code = ownPaths(after).filter(
    (path) => !path.startsWith(PROJECT_PATHS.design) && path !== PROJECT_PATHS.credits,
  );
  const repairs = mended.flatMap((finding) => {
    const hint = differenceOf(before, after, code) ?? differenceOf(before, after, finding.file ? [finding.file] : []);
    return hint ? [{ signature: signatureOf(finding), hint }] : [];
  });
  return rememberRepairs(hosted.services.store.sql, hosted.run, repairs);
}

/** By each finding's signature. */
export async function recall(hosted: HostedRun, verdict: Verdict): Promise<Map<string, string>> {
  const repairs = await recallRepairs(hosted.services.store.sql, hosted.run, findingsOf(verdict).map(signatureOf));
  return new Map(repairs.map(({ signature, hint }) => [signature, hint]));
}
