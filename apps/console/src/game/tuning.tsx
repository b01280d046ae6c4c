import { Alert, Button, Group, NumberInput, Stack, Text } from '@mantine/core';
import type { GameView, Tunables, VersionDetail } from '@ninegate/contracts';
import { useMutation } from '@tanstack/react-query';
import { SlidersHorizontal } from 'lucide-react';
import { z } from 'zod';
import { useWords } from '../language/language.js';
import { Empty, Failure, Problem } from '../look/states.js';
import { useDraft, useGateway } from '../session/gateway.js';
import { Findings } from '../verdict/findings.js';
import { isBusy } from './busy.js';
import styles from './game.module.css';
import { useRefreshGame } from './queries.js';

const Typed = z.record(z.string(), z.union([z.number(), z.string()])).catch({});

const isAllowed = (typed: number | string, { min = -Infinity, max = Infinity }: Tunables[string]) =>
  typed !== '' && Number(typed) >= min && Number(typed) <= max;

export function Tuning({ game, detail, onTuned }: { game: GameView; detail: VersionDetail; onTuned: () => void }) {
  const words = useWords().tuning;
  const { api } = useGateway();
  const { gameId, version } = detail;
  const refresh = useRefreshGame(gameId);
  const [typed, setTyped] = useDraft(`tuning:${gameId}:${version}`, Typed);

  const rows = Object.entries(detail.tunables).map(([name, tunable]) => {
    const shown = Object.hasOwn(typed, name) ? typed[name]! : tunable.value;
    return {
      name,
      ...tunable,
      shown,
      allowed: isAllowed(shown, tunable),
      changed: shown === '' || Number(shown) !== tunable.value,
    };
  });
  const changes = rows.filter(({ changed }) => changed);
  const values = Object.fromEntries(changes.map(({ name, shown }) => [name, Number(shown)]));

  const tune = useMutation({
    mutationFn: (force: boolean) => api.tuneGame({ gameId, body: { baseVersion: version, values, force } }),
    async onSuccess({ accepted }) {
      if (!accepted) return;
      await refresh();
      setTyped(() => undefined);
      onTuned();
    },
  });

  if (rows.length === 0) return <Empty icon={SlidersHorizontal} title={words.none} next={words.noneNext} />;
  const busy = isBusy(game);
  const closed = busy || version !== game.version;
  const ready = !closed && changes.length > 0 && changes.every(({ allowed }) => allowed);
  const outcome = tune.data;

  return (
    <form
      className="sheet"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready && !tune.isPending) tune.mutate(false);
      }}
    >
      <Text size="sm" c="dimmed">
        {closed ? (busy ? words.busy : words.notCurrent) : words.how}
      </Text>
      <div>
        {rows.map(({ name, description, value, min, max, shown, allowed, changed }) => (
          <label key={name} className={styles.entry}>
            <Stack gap={0} flex="1 1 150px" miw={0}>
              <Text size="sm">{description}</Text>
              <Text size="xs" c={allowed || !changed ? 'dimmed' : 'var(--bad)'}>
                {[name, words.range(min, max), changed && words.was(value)].filter(Boolean).join(' · ')}
              </Text>
            </Stack>
            <NumberInput
              w={112}
              min={min}
              max={max}
              step={Number.isInteger(value) && max !== 1 ? 1 : 0.05}
              clampBehavior="none"
              allowedDecimalSeparators={['.']}
              disabled={closed}
              readOnly={tune.isPending}
              styles={{ input: { background: changed ? 'var(--gold-wash)' : undefined } }}
              value={shown}
              error={changed && !allowed}
              onChange={(next) => {
                tune.reset();
                setTyped((now) => ({ ...now, [name]: next }));
              }}
            />
          </label>
        ))}
      </div>
      <Stack gap="xs" pos="sticky" bottom={0} py="xs" mb={-8} bg="var(--card)" style={{ zIndex: 2 }}>
        <Failure error={tune.error} />
        {outcome?.accepted && <Alert color="teal">{words.saved(outcome.version!.version)}</Alert>}
        {outcome?.accepted === false && (
          <Stack gap="xs" mah="40dvh" tabIndex={0} style={{ overflowY: 'auto' }}>
            <Problem title={outcome.verdict.passed ? words.harmful : words.refused} />
            <Findings {...outcome} />
          </Stack>
        )}
        <Group gap="xs" justify="end">
          <Text size="sm" c="dimmed" role="status" flex={1}>
            {tune.isPending && words.playing}
          </Text>
          <Button
            variant="default"
            disabled={changes.length === 0 || tune.isPending}
            onClick={() => {
              tune.reset();
              setTyped(() => undefined);
            }}
          >
            {words.undo}
          </Button>
          {outcome?.accepted === false && outcome.verdict.passed ? (
            <Button key="force" onClick={() => tune.mutate(true)}>
              {words.force}
            </Button>
          ) : (
            <Button type="submit" disabled={!ready} loading={tune.isPending}>
              {words.save}
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}
