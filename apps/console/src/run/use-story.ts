import { useEffect, useState } from 'react';
import { useGateway } from '../session/gateway.js';
import { BLANK_STORY, Storyteller } from './story.js';

/** A replay brings thousands of events at once, and the page is drawn once for all that came in this time. */
const BATCH_MS = 80;

/** Follows a run from its first event, for as long as the page is open. */
export function useStory(runId: string) {
  const { api } = useGateway();
  const [story, setStory] = useState(BLANK_STORY);
  const [connected, setConnected] = useState(true);
  const [error, setError] = useState<Error | null>(null);
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const teller = new Storyteller();
    let drawing: ReturnType<typeof setTimeout> | undefined;

    async function follow() {
      const options = { signal, patienceMs: Infinity, onConnection: setConnected };
      for await (const { event } of api.streamRun({ runId }, options)) {
        teller.hear(event);
        drawing ??= setTimeout(() => {
          drawing = undefined;
          if (!signal.aborted) setStory(teller.tell());
        }, BATCH_MS);
        if (event.type === 'REPLY_END') return;
      }
    }
    follow().catch((failure: Error) => signal.aborted || setError(failure));
    return () => leaving.abort();
  }, [api, runId, attempt]);

  function retry() {
    setError(null);
    setAttempt(attempt + 1);
  }
  return { story, connected, error, retry };
}
