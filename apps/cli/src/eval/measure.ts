import { setTimeout as delay } from 'node:timers/promises';
import type { GatewayClient } from '@ninegate/client';
import { EndStatus, type CustomEventValue, type RunEvent } from '@ninegate/contracts';
import { writeChanges } from '../folders/files.js';
import type { Measured } from './evaluation.js';

const PICTURES = 4;
const LEDGER_WAIT = { tries: 120, pauseMs: 250 };

type Play = CustomEventValue<'verdict'>;

/** `plays` are the checks that opened the game in a browser, in order. */
export function attemptsOf(plays: Play[]): Pick<Measured, 'passedFirstTry' | 'repairs'> {
  const firstFull = plays.findIndex(({ mode }) => mode === 'full');
  return {
    passedFirstTry: firstFull >= 0 && plays.slice(0, firstFull + 1).every(({ passed }) => passed),
    repairs: plays.slice(0, -1).filter(({ gates }) => gates.some(({ status }) => status === 'failed')).length,
  };
}

/** Usage reaches the ledger by a queue, a moment after the run has ended. */
async function booksOf(client: GatewayClient, runId: string, expectedUsd: number, signal: AbortSignal) {
  for (let tries = 1; ; tries++) {
    const { cost, pending, tokens } = (await client.getCosts({ runId }, { signal })).total;
    const missingUsd = expectedUsd - cost.usd - pending.usd;
    if (missingUsd < 1e-6 || tries === LEDGER_WAIT.tries) {
      return { tokens, costUsd: cost.usd, pendingUsd: pending.usd + Math.max(0, missingUsd) };
    }
    await delay(LEDGER_WAIT.pauseMs, undefined, { signal });
  }
}

/** Copied, so that the page outlasts the stack. The cover comes first, then frames from all through the play. */
async function savePictures(client: GatewayClient, runId: string, play: Play, dir: string, signal: AbortSignal) {
  const { verdict, pictures } = await client.getRunVerdict({ runId, hash: play.verdictHash }, { signal });
  const others = verdict.screenshots.filter(({ hash }) => hash !== verdict.cover);
  const stride = Math.ceil(others.length / (PICTURES - 1));
  const chosen = [
    ...verdict.screenshots.filter(({ hash }) => hash === verdict.cover).slice(0, 1),
    ...others.filter((_, index) => index % stride === 0),
  ];
  const files = new Map<string, Uint8Array>();
  for (const { hash, mediaType } of chosen) {
    const response = pictures[hash] === undefined ? undefined : await fetch(pictures[hash], { signal });
    if (response?.ok)
      files.set(`pictures/${hash}.${mediaType.split('/')[1]}`, new Uint8Array(await response.arrayBuffer()));
  }
  await writeChanges(dir, files);
  return [...files.keys()];
}

/** Follows a run to its end. */
export async function measure(
  client: GatewayClient,
  runId: string,
  dir: string,
  signal: AbortSignal,
): Promise<Measured> {
  const plays: Play[] = [];
  const seen: Pick<Measured, 'title' | 'looks'> = {};
  function onEvent(event: RunEvent) {
    if (event.type !== 'CUSTOM') return;
    if (event.name === 'verdict' && event.value.mode !== 'types') plays.push(event.value);
    if (event.name === 'design') seen.title = event.value.title;
    if (event.name === 'looks') seen.looks = event.value.score;
  }

  // An unattended run should ask nothing, but one that did would otherwise never end.
  const onQuestion = async () => ({ approved: false, text: 'Decide for yourself.' });
  const result = await client.followRun(runId, { signal, onEvent, onQuestion });
  const { reason, message, playUrl, requirements, rounds } = result;

  const { createdAt, endedAt = createdAt } = await client.getRun({ runId }, { signal });
  const lastPlay = plays.at(-1);
  return {
    runId,
    status: EndStatus.parse(result.status),
    reason,
    message,
    playUrl,
    requirements,
    rounds,
    ...seen,
    ...attemptsOf(plays),
    ...(await booksOf(client, runId, result.costUsd, signal)),
    seconds: (Date.parse(endedAt) - Date.parse(createdAt)) / 1000,
    pictures: lastPlay ? await savePictures(client, runId, lastPlay, dir, signal) : [],
  };
}
