import type { GatewayClient } from '@ninegate/client';
import type { RunView } from '@ninegate/contracts';
import { startTransition, useEffect, useState } from 'react';
import { useGateway } from '../session/gateway.js';
import { BLANK_STORY, Storyteller } from './story.js';

/** A replay brings thousands of events at once, and the page is drawn once for all that came in this time. */
const BATCH_MS = 80;

/** The runs that this one carries on, the oldest first. Only a game's newest run can be resumed, so they are in a row. */
async function earlierRuns(api: GatewayClient, { gameId, runId, firstRunId }: RunView): Promise<string[]> {
  if (!firstRunId) return [];
  const oldestFirst: string[] = [];
  let after: string | undefined;
  do {
    const page = await api.listRuns({ gameId, after });
    oldestFirst.unshift(...page.runs.map((run) => run.runId).toReversed());
    after = page.next ?? undefined;
  } while (after && !oldestFirst.includes(firstRunId));
  return oldestFirst.slice(Math.max(0, oldestFirst.indexOf(firstRunId)), oldestFirst.indexOf(runId));
}

/** Follows a run from the first event of its work, for as long as the page is open. */
export function useStory(latest: RunView) {
  const { api } = useGateway();
  const [run] = useState(latest);
  const [story, setStory] = useState(BLANK_STORY);
  const [connected, setConnected] = useState(true);
  const [error, setError] = useState<Error | null>(null);
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const teller = new Storyteller();
    let drawing: ReturnType<typeof setTimeout> | undefined;

    function drawSoon() {
      drawing ??= setTimeout(() => {
        drawing = undefined;
        // Drawn in slices, so that a thousand new rows do not hold up a key or a click.
        if (!signal.aborted) startTransition(() => setStory(teller.tell()));
      }, BATCH_MS);
    }

    async function hearOut(runId: string, onEvent?: () => void) {
      const options = { signal, patienceMs: Infinity, onConnection: setConnected };
      for await (const { event } of api.streamRun({ runId }, options)) {
        teller.hear(event);
        onEvent?.();
        if (event.type === 'REPLY_END') return;
      }
    }

    async function follow() {
      // Not drawn as they come, or the page would show an earlier run's ending as this one's.
      for (const runId of await earlierRuns(api, run)) await hearOut(runId);
      await hearOut(run.runId, drawSoon);
    }
    follow().catch((failure: Error) => signal.aborted || setError(failure));
    return () => leaving.abort();
  }, [api, run, attempt]);

  function retry() {
    setError(null);
    setAttempt(attempt + 1);
  }
  return { story, connected, error, retry };
}
