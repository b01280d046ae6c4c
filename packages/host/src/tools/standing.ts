import { Verdict } from '@ninegate/contracts';
import type { HostedRun } from '../hosting/hosted-run.js';

const SHOWN_FINDINGS = 15;

/** The verdict of the version that a change builds on. */
export async function baseVerdictOf({ services, facts }: HostedRun): Promise<Verdict | undefined> {
  return facts.base && services.blobs.getJson(facts.base.content.verdictHash, Verdict);
}

/** What is known to be wanting in that version, for a request to keep working on it. */
export async function standingOf(hosted: HostedRun): Promise<string> {
  const { base, game } = hosted.facts;
  const verdict = await baseVerdictOf(hosted);
  if (!base || !verdict) return '';
  const findings = verdict.gates.flatMap(({ id, findings }) => findings.map(({ message }) => `${id}: ${message}`));
  const section = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? [`${title}\n${lines.map((line) => `- ${line}`).join('\n')}`] : [];
  return [
    ...(base.origin === 'upload' ? ['The creator has edited this version by hand. Keep those edits.'] : []),
    ...section('Locked by the creator, and not to be changed:', game.lockedPaths),
    ...section('Measured in play:', verdict.notes),
    ...section('Still open in this version, to mend only if the request covers it:', findings.slice(0, SHOWN_FINDINGS)),
    ...section('Remarks on its looks, to act on only if the request is about them:', base.content.looks?.remarks ?? []),
  ].join('\n');
}
