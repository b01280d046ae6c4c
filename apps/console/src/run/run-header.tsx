import { Button, Group, Text, Title } from '@mantine/core';
import { hasEnded, type RunStatus, type RunView } from '@ninegate/contracts';
import { useState } from 'react';
import { useFormats, useWords } from '../language/language.js';
import { Confirm } from '../look/confirm.js';
import { useGateway } from '../session/gateway.js';
import styles from './run.module.css';
import { StatusBadge } from './status-badge.js';
import type { Story } from './story.js';

export function RunHeader({
  run,
  story,
  title,
  status,
}: {
  run: RunView;
  story: Story;
  title: string;
  status: RunStatus;
}) {
  const words = useWords().run;
  const formats = useFormats();
  const { api } = useGateway();
  const [stopping, setStopping] = useState(false);
  const { budgetUsd } = run.options;
  const costUsd = story.result?.costUsd ?? story.cost?.totalUsd ?? run.costUsd;

  return (
    <header className={styles.header}>
      <Group gap="xs" wrap="nowrap" flex="1 1 280px" miw={0}>
        <Title size="h3" lineClamp={1}>
          {title}
        </Title>
        <Group role="status" flex="none">
          <StatusBadge status={status} />
        </Group>
      </Group>
      <dl>
        <dt>{words.rounds}</dt>
        <dd>{story.result?.rounds ?? story.cost?.rounds ?? run.rounds}</dd>
        <dt>{words.cost}</dt>
        <dd>
          {formats.usd(costUsd)}
          {budgetUsd !== undefined && <small> / {formats.usd(budgetUsd)}</small>}
        </dd>
      </dl>
      {!hasEnded(status) && (
        <Button variant="default" size="xs" ml="auto" onClick={() => setStopping(true)}>
          {words.stop}
        </Button>
      )}
      {stopping && (
        <Confirm
          title={words.stopTitle}
          action={words.stopNow}
          run={() => api.cancelRun({ runId: run.runId })}
          onClose={() => setStopping(false)}
        >
          <Text>{words.stopMeans}</Text>
        </Confirm>
      )}
    </header>
  );
}
