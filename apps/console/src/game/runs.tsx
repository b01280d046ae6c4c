import { Anchor, Stack, Text } from '@mantine/core';
import type { GameView } from '@ninegate/contracts';
import { Link } from 'wouter';
import { useFormats, useWords } from '../language/language.js';
import { Section } from '../look/section.js';
import { Loaded, More } from '../look/states.js';
import { RecordingBadge, StatusBadge } from '../run/status-badge.js';
import { useGateway, usePages } from '../session/gateway.js';
import styles from './game.module.css';

export function Runs({ game: { gameId, lastRun } }: { game: GameView }) {
  const words = useWords().game;
  const formats = useFormats();
  const { api } = useGateway();
  const runs = usePages(['game', gameId, 'runs', lastRun], (after?: string) =>
    api.listRuns({ gameId, after }).then(({ runs: items, next }) => ({ items, next })),
  );
  if (!lastRun) return null;
  return (
    <Section title={words.runs}>
      <Loaded query={runs}>
        {(all) => (
          <Stack component="ul" gap={0} p={0} m={0}>
            {all.map(({ runId, text, attachments, options, status, costUsd, createdAt }) => (
              <li key={runId} className={styles.entry}>
                <Stack gap={0} flex="1 1 180px" miw={0}>
                  <Anchor component={Link} href={`/runs/${runId}`} size="sm" c="var(--ink)" fw={600} lineClamp={2}>
                    {text || attachments[0]?.name || (options.recording ? words.demo : words.resumed)}
                  </Anchor>
                  <Text size="xs" c="dimmed">
                    {formats.moment(createdAt)} · {formats.usd(costUsd)}
                  </Text>
                </Stack>
                {options.recording && <RecordingBadge />}
                <StatusBadge status={status} />
              </li>
            ))}
          </Stack>
        )}
      </Loaded>
      <More query={runs} />
    </Section>
  );
}
