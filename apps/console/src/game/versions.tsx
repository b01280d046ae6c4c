import { Badge, Button, Group, Stack, Text } from '@mantine/core';
import type { GameView } from '@ninegate/contracts';
import { useState } from 'react';
import { useFormats, useWords } from '../language/language.js';
import { Confirm } from '../look/confirm.js';
import { Section } from '../look/section.js';
import { Loaded, More } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { Differences } from './differences.js';
import styles from './game.module.css';
import { useRefreshGame, useVersions } from './queries.js';

interface Props {
  game: GameView;
  shown: number;
  onShow: (version: number | undefined) => void;
}

export function Versions({ game, shown, onShow }: Props) {
  const { versions: words, game: gameWords, verdict } = useWords();
  const formats = useFormats();
  const { api } = useGateway();
  const { gameId } = game;
  const versions = useVersions(gameId, game.lastVersion);
  const refresh = useRefreshGame(gameId);
  const [restoring, setRestoring] = useState<number>();
  const [comparing, setComparing] = useState<number>();

  async function rollBack(version: number) {
    await api.rollBack({ gameId, body: { version } });
    await refresh();
    onShow(undefined);
  }

  return (
    <Section title={words.title}>
      <Loaded query={versions}>
        {(all) => (
          <Stack component="ul" gap={0} p={0} m={0}>
            {all.map(({ version, origin, note, coverUrl, requirements, createdAt }) => (
              <li key={version} className={styles.entry} aria-label={gameWords.version(version)}>
                {coverUrl && <img src={coverUrl} alt="" loading="lazy" />}
                <Stack gap={0} flex="1 1 200px" miw={0}>
                  <Group gap={6}>
                    <Text fw={700}>v{version}</Text>
                    <Text size="sm">{words.origins[origin]}</Text>
                    {version === game.publishedVersion && <Badge color="#13795b">{words.published}</Badge>}
                  </Group>
                  <Text size="sm" lineClamp={2}>
                    {note}
                  </Text>
                  <Text size="xs" c="dimmed">
                    {formats.moment(createdAt)} · {verdict.metOf(requirements)}
                  </Text>
                </Stack>
                <Group gap={6} ml="auto">
                  {version !== shown && (
                    <Button size="xs" variant="default" onClick={() => onShow(version)}>
                      {words.play}
                    </Button>
                  )}
                  {version > 1 && (
                    <Button size="xs" variant="default" onClick={() => setComparing(version)}>
                      {words.changes}
                    </Button>
                  )}
                  {version !== game.publishedVersion && (
                    <Button size="xs" variant="default" onClick={() => setRestoring(version)}>
                      {version > (game.publishedVersion ?? 0) ? words.publish : words.rollBack}
                    </Button>
                  )}
                </Group>
              </li>
            ))}
          </Stack>
        )}
      </Loaded>
      <More query={versions} />
      {comparing && <Differences game={game} to={comparing} onClose={() => setComparing(undefined)} />}
      {restoring && (
        <Confirm
          title={words.restoreTitle(restoring)}
          action={words.restore}
          run={() => rollBack(restoring)}
          onClose={() => setRestoring(undefined)}
        >
          <Text>{words.restoreMeans(restoring, game.lastVersion + 1)}</Text>
        </Confirm>
      )}
    </Section>
  );
}
