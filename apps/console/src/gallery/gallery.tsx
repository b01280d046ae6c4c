import { Box, Text, Title } from '@mantine/core';
import type { GameView } from '@ninegate/contracts';
import { Gamepad2, Hammer } from 'lucide-react';
import { Link } from 'wouter';
import { isBusy } from '../game/busy.js';
import { useFormats, useWords } from '../language/language.js';
import { Empty, Loaded, More } from '../look/states.js';
import { StatusBadge } from '../run/status-badge.js';
import { useGateway, usePages } from '../session/gateway.js';
import styles from './gallery.module.css';

function GameCard({ game }: { game: GameView }) {
  const words = useWords();
  const formats = useFormats();
  const { lastRun, version } = game;
  const leadsToRun = lastRun && (isBusy(game) || game.lastVersion === 0);
  return (
    <Link className={`card ${styles.game}`} href={leadsToRun ? `/runs/${lastRun.runId}` : `/games/${game.gameId}`}>
      {game.coverUrl ? (
        <img className={styles.cover} src={game.coverUrl} alt="" loading="lazy" />
      ) : (
        <div className={styles.cover}>
          <Hammer />
        </div>
      )}
      <Box px="sm" py="xs">
        <Title order={3} size="h5" lineClamp={2}>
          {game.title}
        </Title>
        <Text size="xs" c="dimmed">
          {version !== undefined && `v${version} · `}
          {formats.moment(game.updatedAt)}
        </Text>
        {game.requirements && (
          <Text size="xs" c="dimmed">
            {words.verdict.metInShort(game.requirements)}
          </Text>
        )}
      </Box>
      {lastRun && lastRun.status !== 'delivered' && (
        <div className={styles.status}>
          <StatusBadge status={lastRun.status} />
        </div>
      )}
    </Link>
  );
}

export function Gallery() {
  const words = useWords().home;
  const { api, me } = useGateway();
  const games = usePages(
    ['games'],
    (after?: string) => api.listGames({ after, limit: 30 }).then(({ games: items, next }) => ({ items, next })),
    10_000,
  );
  return (
    <section>
      <Title order={2} mb="md">
        {words.yourGames}
      </Title>
      <Loaded query={games}>
        {(all) =>
          all.length === 0 ? (
            <div className="sheet">
              <Empty icon={Gamepad2} title={words.none} next={me.modelConfigured ? words.noneNext : words.noneDemo} />
            </div>
          ) : (
            <ul className={styles.games}>
              {all.map((game) => (
                <li key={game.gameId}>
                  <GameCard game={game} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <More query={games} />
    </section>
  );
}
