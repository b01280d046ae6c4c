import { Pill, Spoiler, Text } from '@mantine/core';
import { hasEnded, type RunStatus, type RunView } from '@ninegate/contracts';
import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { useWords } from '../language/language.js';
import { useDraft } from '../session/gateway.js';
import { Plain, Prose } from '../text/prose.js';
import { Beats, CreatorSays } from './beat-view.js';
import { Face } from './face.js';
import { Feed } from './feed.js';
import styles from './feed.module.css';
import { useRun } from './queries.js';
import { ReplyBox } from './reply-box.js';
import type { Story } from './story.js';
import { VerdictDialog } from './verdict-dialog.js';

const Sent = z.array(z.string()).catch([]);

function Brief({ runId }: { runId: string }) {
  const words = useWords().run;
  const run = useRun(runId).data;
  if (!run || (!run.text && run.attachments.length === 0)) return null;
  return (
    <CreatorSays>
      <Spoiler
        maxHeight={130}
        showLabel={words.showAll}
        hideLabel={words.showLess}
        styles={{ control: { fontSize: 13 } }}
      >
        <Plain text={run.text} />
      </Spoiler>
      {run.attachments.map(({ name }, index) => (
        <Pill key={index} mt={4} mr={4} bg="var(--card)">
          {name}
        </Pill>
      ))}
    </CreatorSays>
  );
}

function Activity({ story, status }: { story: Story; status: RunStatus }) {
  const words = useWords().run;
  const agent = story.phase === 'writer' ? 'writer' : 'leader';
  const last = story.beats.findLast((beat) => beat.kind === 'tool');
  const doing = story.live?.kind ?? (last?.state === 'running' ? 'tool' : 'thinking');
  return (
    <div className={styles.live}>
      <Face name={agent} busy />
      <b>{status === 'queued' ? words.inQueue : words.doing[doing]}</b>
      <div aria-hidden>{story.live?.text.replaceAll('\\n', ' ')}</div>
    </div>
  );
}

/** An event tells of a message only once an agent reads it. Until then, this browser remembers it. */
function useUnread(runId: string, read: readonly string[]) {
  const [sent, update] = useDraft(`sent:${runId}`, Sent);
  const unread = [...sent];
  for (const text of read) if (unread.includes(text)) unread.splice(unread.indexOf(text), 1);
  return [unread, (text: string) => update((now) => [...now, text])] as const;
}

export function Conversation(props: {
  run: RunView;
  story: Story;
  status: RunStatus;
  connected: boolean;
  outcome: ReactNode;
}) {
  const { run, story, status } = props;
  const { firstRunId = run.runId } = run;
  const words = useWords().run;
  const [unread, remember] = useUnread(firstRunId, story.messagesRead);
  const [verdictHash, setVerdictHash] = useState<string>();

  return (
    <>
      <Feed>
        <div className={styles.stretch}>
          <Brief runId={firstRunId} />
        </div>
        <Beats beats={story.beats} onVerdict={setVerdictHash} />
        <div className={styles.stretch}>
          {unread.map((text, index) => (
            <CreatorSays key={index}>
              <Plain text={text} />
              <Text size="xs" c="dimmed">
                {story.result ? words.neverRead : words.unread}
              </Text>
            </CreatorSays>
          ))}
          {story.result?.message && story.result.reason !== 'cancelled' && (
            <div className={styles.note}>
              <Prose text={story.result.message} />
            </div>
          )}
        </div>
      </Feed>
      {props.connected && (status === 'queued' || status === 'running') && <Activity story={story} status={status} />}
      {props.outcome ||
        (!run.options.recording && !hasEnded(status) && (
          <ReplyBox runId={run.runId} question={story.question} onMessage={remember} />
        ))}
      {verdictHash && <VerdictDialog runId={run.runId} hash={verdictHash} onClose={() => setVerdictHash(undefined)} />}
    </>
  );
}
