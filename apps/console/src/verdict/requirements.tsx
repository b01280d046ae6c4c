import { Group, Progress, Stack, Text } from '@mantine/core';
import { countRequirements, type RequirementResult } from '@ninegate/contracts';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import { useWords } from '../language/language.js';
import { Section } from '../look/section.js';
import styles from './verdict.module.css';

/** What needs the creator's attention comes first. */
const ORDER = ['unmet', 'unchecked', 'met'] as const;
const MARKS = { met: <CircleCheck />, unmet: <CircleX />, unchecked: <CircleDashed /> };

export function Requirements({ results }: { results: RequirementResult[] }) {
  const words = useWords().verdict;
  const counts = countRequirements(results);
  if (results.length === 0) return <Section title={words.requirements}>{words.noRequirements}</Section>;
  return (
    <Section title={words.requirements} aside={<Text size="sm">{words.metOf(counts)}</Text>}>
      <Progress.Root size="md" radius="xl" mb="sm" aria-hidden>
        <Progress.Section value={(100 * counts.met) / results.length} color="#1fa37a" />
        <Progress.Section value={(100 * counts.unmet) / results.length} color="#e5484d" />
      </Progress.Root>
      <Stack component="ul" gap={8} p={0} m={0}>
        {ORDER.flatMap((status) => results.filter((result) => result.status === status)).map(({ id, text, status }) => (
          <Group component="li" key={id} wrap="nowrap" align="start" justify="space-between">
            <Text size="sm">{text}</Text>
            <span className={styles.mark} data-status={status}>
              {words.standing[status]}
              {MARKS[status]}
            </span>
          </Group>
        ))}
      </Stack>
      {counts.unchecked > 0 && (
        <Text size="xs" c="dimmed" mt="sm">
          {words.uncheckedMeans}
        </Text>
      )}
    </Section>
  );
}
