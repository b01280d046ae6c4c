import { askOnce } from '@ninegate/agent';
import { LooksScore, profileOf, Verdict, type VersionContent } from '@ninegate/contracts';
import { readableText } from '@ninegate/host';
import { HISTORY_PATH, requestsIn } from '../project/lay-out.js';
import { JUDGE_PROMPT } from '../prompts.js';
import { picturesOf } from '../tools/checking.js';
import { tellingScreens } from '../verdicts/screens.js';
import type { Desk } from './desk.js';

const SHOWN_SCREENS = 5;
const SHOWN_BRIEF_CHARS = 4000;

async function askForScore(desk: Desk, content: VersionContent): Promise<LooksScore | undefined> {
  const { hosted, design, project } = desk;
  const { policy, request } = hosted.facts;
  const access = hosted.accessFor('judge');
  const shown = tellingScreens(await hosted.blobs.getJson(content.verdictHash, Verdict)).slice(0, SHOWN_SCREENS);
  if (shown.length === 0 || !profileOf(policy, access.model.name).vision) return undefined;

  // A change is judged as the whole game, so against the first brief and not only its own request.
  const history = readableText(project.files.get(HISTORY_PATH) ?? new Uint8Array()) ?? '';
  const requests = requestsIn(history).join('\n\n') || request.text;
  const brief = `${design.title}\n<brief>\n${requests.slice(0, SHOWN_BRIEF_CHARS)}\n</brief>`;
  const answer = await askOnce({
    ...access,
    agent: 'judge',
    purpose: 'looks',
    system: policy.prompts.judge ?? JUDGE_PROMPT,
    content: [{ type: 'text', text: brief }, ...(await picturesOf(desk, shown))],
    // The game is ready and the creator is waiting, so an outage is not waited out.
    retry: { maxAttempts: 2 },
    signal: AbortSignal.any([hosted.signal, AbortSignal.timeout(hosted.stepMs)]),
    tracing: { conversationId: hosted.run.sessionId },
  }).finally(() => hosted.announceSpend('judge'));
  if (answer.kind !== 'answered') throw new Error(answer.detail);
  return LooksScore.parse(JSON.parse(answer.text.slice(answer.text.indexOf('{'), answer.text.lastIndexOf('}') + 1)));
}

/** L3. Stages the score beside the accepted snapshot. Whatever goes wrong, the game is delivered without it. */
export async function scoreLooks(desk: Desk): Promise<void> {
  const { hosted } = desk;
  const content = hosted.progress.lastPassing;
  if (!content || !hosted.facts.policy.scoreLooks) return;
  const looks = await askForScore(desk, content).catch((err: unknown) => {
    hosted.services.log.warn({ err }, 'The looks were not scored');
  });
  if (!looks) return;
  hosted.advance({ lastPassing: { ...content, looks } });
  hosted.announce('looks', looks);
}
