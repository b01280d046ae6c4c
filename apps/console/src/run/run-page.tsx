import { Alert, Box, Loader, SegmentedControl } from '@mantine/core';
import { hasEnded, type RunStatus, type RunView } from '@ninegate/contracts';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useGame } from '../game/queries.js';
import { useWords } from '../language/language.js';
import { Section } from '../look/section.js';
import { Loaded, NotLoaded } from '../look/states.js';
import { usePageTitle } from '../shell/page-title.js';
import { Stage } from '../stage/stage.js';
import { Gates } from '../verdict/gates.js';
import { Conversation } from './conversation.js';
import { Outcome } from './outcome.js';
import { Plan } from './plan.js';
import { useRun } from './queries.js';
import { RunHeader } from './run-header.js';
import styles from './run.module.css';
import type { Story } from './story.js';
import { useStory } from './use-story.js';

const PANES = ['talk', 'game', 'plan'] as const;
const JUDGING_TOOLS = new Set(['check', 'verify', 'finish']);

/** Events tell of everything but a worker taking the run out of the queue. */
function statusOf(run: RunView, story: Story): RunStatus {
  if (story.result) return story.result.status;
  if (hasEnded(run.status)) return run.status;
  if (story.question) return 'waiting';
  return run.status === 'queued' && !story.cost && !story.live ? 'queued' : 'running';
}

function Workshop({ run }: { run: RunView }) {
  const words = useWords();
  const cache = useQueryClient();
  const { story, connected, error, retry } = useStory(run);
  const game = useGame(run.gameId).data;
  const [pane, setPane] = useState<(typeof PANES)[number]>('talk');
  const { result, question } = story;
  const status = statusOf(run, story);
  const working = status === 'running';
  const title = story.title ?? game?.title ?? '';
  usePageTitle(words.run.statuses[status], title);

  useEffect(() => {
    if (result) void cache.invalidateQueries({ queryKey: ['game', result.gameId] });
  }, [cache, result]);

  const judging = story.beats.some(
    (beat) => beat.kind === 'tool' && beat.state === 'running' && JUDGING_TOOLS.has(beat.name),
  );
  const gates = <Gates results={story.verdict?.gates ?? []} busy={judging} />;
  const playUrl = result?.playUrl ?? story.playUrl ?? game?.playUrl;
  let caption = story.playUrl ? words.run.preview : words.run.published;
  if (result?.version) caption = words.game.version(result.version);
  const outcome = result && (
    <Outcome
      result={result}
      isRecording={run.options.recording !== undefined}
      isLatest={game?.lastRun?.runId === run.runId}
      onPlay={() => setPane('game')}
    />
  );

  if (error) return <NotLoaded error={error} retry={retry} />;
  return (
    <div className={styles.page}>
      <RunHeader run={run} story={story} title={title} status={status} />
      {run.options.recording && (
        <Alert color="violet" py={6} flex="none" role="note">
          {words.run.recordingMeans}
        </Alert>
      )}
      {!connected && (
        <Alert color="yellow" variant="outline" bg="var(--gold-wash)" icon={<Loader size={16} />} py={6} flex="none">
          {words.run.reconnecting}
        </Alert>
      )}
      <SegmentedControl
        hiddenFrom="sm"
        flex="none"
        value={pane}
        onChange={setPane}
        data={PANES.map((value) => ({
          value,
          label: words.run.panes[value] + (value === 'talk' && question ? ' ●' : ''),
        }))}
      />
      <div className={styles.panes}>
        <div className={styles.plan} data-shown={pane === 'plan'}>
          <Plan story={story} working={working} />
          <Box hiddenFrom="sm">
            <Section title={words.verdict.title}>{gates}</Section>
          </Box>
        </div>
        <div className={`card ${styles.talk}`} data-shown={pane === 'talk'}>
          <Conversation run={run} story={story} status={status} connected={connected} outcome={outcome} />
        </div>
        <div className={styles.game} data-shown={pane === 'game'}>
          <Stage
            url={playUrl}
            caption={caption}
            busy={working}
            notice={result ? words.run.noBuild : words.run.noBuildYet}
          />
          <div className={`sheet ${styles.gates}`}>{gates}</div>
        </div>
      </div>
    </div>
  );
}

export default function RunPage({ runId }: { runId: string }) {
  return <Loaded query={useRun(runId)}>{(run) => <Workshop run={run} />}</Loaded>;
}
