import { Alert, Badge, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import type { QueueFigures } from '@ninegate/contracts';
import { useQuery } from '@tanstack/react-query';
import { Fragment } from 'react';
import { nameIn, useFormats, useWords } from '../language/language.js';
import { Section } from '../look/section.js';
import { Failure, Loaded } from '../look/states.js';
import { useGateway } from '../session/gateway.js';

const POLL_MS = 3000;
const COUNTS = ['waiting', 'active', 'delayed', 'failed'] as const;

function Queue({ queue }: { queue: QueueFigures }) {
  const words = useWords().operator;
  const formats = useFormats();
  const figures = [
    ...COUNTS.map((name) => [words.counts[name], formats.count(queue[name])]),
    [words.oldest, queue.waiting > 0 ? formats.duration(queue.oldestWaitMs) : '–'],
  ];
  return (
    <Stack gap={6} p="sm" bdrs="md" bg="var(--well)">
      <Stack align="start" gap={4}>
        <Text fw={700}>{nameIn(words.queueNames, queue.name)}</Text>
        <Badge color={queue.workers > 0 ? '#13795b' : '#c22f2f'}>{words.workers(queue.workers)}</Badge>
      </Stack>
      <Text component="dl" size="sm" display="grid" style={{ gridTemplateColumns: '1fr auto' }}>
        {figures.map(([name, value]) => (
          <Fragment key={name}>
            <Text component="dt" inherit c="dimmed">
              {name}
            </Text>
            <Text component="dd" inherit fw={600} ta="right">
              {value}
            </Text>
          </Fragment>
        ))}
      </Text>
      {queue.workers === 0 && (
        <Text size="xs" c="var(--bad)">
          {words.noWorkers}
        </Text>
      )}
    </Stack>
  );
}

export function Queues() {
  const words = useWords().operator;
  const formats = useFormats();
  const { api } = useGateway();
  const query = useQuery({ queryKey: ['queues'], queryFn: () => api.getQueues(), refetchInterval: POLL_MS });
  return (
    <Loaded query={query}>
      {({ queues, verifiers }) => (
        <>
          <Failure error={query.error} />
          <Section title={words.queues}>
            <SimpleGrid minColWidth={140} autoFlow="auto-fit" spacing="xs">
              {queues.map((queue) => (
                <Queue key={queue.name} queue={queue} />
              ))}
            </SimpleGrid>
            {queues.flatMap(({ name, failures }) =>
              failures.map(({ jobId, reason, at }) => (
                <Text key={name + jobId} size="sm" mt="xs" p="xs" bdrs="md" bg="var(--bad-wash)">
                  <b>{nameIn(words.queueNames, name)}</b> · {formats.moment(at)} · {reason}
                </Text>
              )),
            )}
          </Section>
          <Section title={words.verifiers}>
            {verifiers.length === 0 && <Alert color="red">{words.noVerifiers}</Alert>}
            {verifiers.map(({ name, address, uptimeS }) => (
              <Group key={name + address} justify="space-between" gap="0 16px" fz="sm" py={4}>
                <b>{name}</b>
                <Text inherit c="dimmed">
                  {address} · {words.upFor(formats.duration(uptimeS * 1000))}
                </Text>
              </Group>
            ))}
          </Section>
        </>
      )}
    </Loaded>
  );
}
