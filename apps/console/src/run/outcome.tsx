import { Button, Group, Stack, Text, Title } from '@mantine/core';
import type { RunResult } from '@ninegate/contracts';
import { useMutation } from '@tanstack/react-query';
import { ArrowRight, Play } from 'lucide-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import { BudgetInput, budgetOf } from '../brief/budget-input.js';
import { useWords } from '../language/language.js';
import { Failure } from '../look/states.js';
import { useGateway } from '../session/gateway.js';

interface Props {
  result: RunResult;
  isRecording: boolean;
  /** Only a game's newest run can be carried on. */
  isLatest: boolean;
  onPlay: () => void;
}

/** How the run ended, and what to do next. */
export function Outcome({ result, isRecording, isLatest, onPlay }: Props) {
  const { run: words, verdict } = useWords();
  const { api } = useGateway();
  const [, navigate] = useLocation();
  const [typedBudget, setBudget] = useState<number | string>('');
  const budget = budgetOf(typedBudget);
  const { runId, gameId, version } = result;
  const resume = useMutation({
    mutationFn: () => api.resumeRun({ runId, body: { options: { budgetUsd: budget.data } } }),
    onSuccess: (next) => navigate(`/runs/${next.runId}`),
  });

  const delivered = result.status === 'delivered';
  const [why, next] = words.reasons[result.reason ?? 'internal'];
  const canResume = !delivered && isLatest && !isRecording;
  return (
    <Stack gap="xs" p="md" bg={delivered ? 'var(--good-wash)' : 'var(--gold-wash)'}>
      <div>
        <Title order={2} size="h4">
          {delivered ? words.ready(version!) : why}
        </Title>
        <Text size="sm">
          {delivered
            ? verdict.metOf(result.requirements)
            : canResume
              ? next
              : isRecording
                ? words.replayAgain
                : words.movedOn}
        </Text>
      </div>
      <Failure error={resume.error} />
      <Group gap="xs">
        {canResume && (
          <>
            <BudgetInput value={typedBudget} onChange={setBudget} />
            <Button loading={resume.isPending} disabled={!budget.success} onClick={() => resume.mutate()}>
              {words.resume}
            </Button>
          </>
        )}
        {delivered && (
          <Button hiddenFrom="sm" leftSection={<Play />} onClick={onPlay}>
            {words.play}
          </Button>
        )}
        <Button
          component={Link}
          href={`/games/${gameId}${version ? `?v=${version}` : ''}`}
          variant="default"
          rightSection={<ArrowRight />}
        >
          {delivered ? words.toGameAndChange : words.toGame}
        </Button>
      </Group>
    </Stack>
  );
}
