import { Alert, Button, Group, Stack, Tabs, Text } from '@mantine/core';
import { type GameView, Ordinal } from '@ninegate/contracts';
import { Link, useSearchParams } from 'wouter';
import { z } from 'zod';
import { BriefForm } from '../brief/brief-form.js';
import { NoModel } from '../brief/no-model.js';
import { useWords } from '../language/language.js';
import { Loaded } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { usePageTitle } from '../shell/page-title.js';
import { Stage } from '../stage/stage.js';
import { VerdictReport } from '../verdict/verdict-report.js';
import { isBusy } from './busy.js';
import { Documents, Source } from './files.js';
import { GameHeader } from './game-header.js';
import styles from './game.module.css';
import { Overview } from './overview.js';
import { type At, useGame, useVerdict, useVersion } from './queries.js';
import { Runs } from './runs.js';
import { Tuning } from './tuning.js';
import { Versions } from './versions.js';

const Tab = z.enum(['overview', 'checks', 'tuning', 'design', 'source', 'versions']);

function Checks({ at }: { at: At }) {
  return <Loaded query={useVerdict(at)}>{(view) => <VerdictReport {...view} />}</Loaded>;
}

function NextChange({ game }: { game: GameView }) {
  const words = useWords().game;
  const { me } = useGateway();
  const { lastRun } = game;
  return (
    <>
      {lastRun && lastRun.status !== 'delivered' && (
        <Group className="sheet" py="xs" justify="space-between" bg="var(--gold-wash)">
          <Text size="sm" flex="1 1 200px">
            {words.lastRun[lastRun.status]}
          </Text>
          <Button component={Link} href={`/runs/${lastRun.runId}`} size="xs">
            {words.toRun}
          </Button>
        </Group>
      )}
      {!isBusy(game) && (me.modelConfigured ? <BriefForm gameId={game.gameId} /> : <NoModel />)}
    </>
  );
}

function VersionOfGame({ game, version }: { game: GameView; version: number }) {
  const words = useWords().game;
  const [search, setSearch] = useSearchParams();
  const tab = Tab.catch('overview').parse(search.get('tab'));
  const at = { gameId: game.gameId, version };
  const detail = useVersion(at);

  /** No version means the current one, whichever that comes to be. */
  const show = (next: number | undefined, nextTab: string = tab) =>
    setSearch({ ...(next && { v: String(next) }), tab: nextTab }, { replace: true });

  return (
    <div className={styles.page}>
      <div className={styles.stage}>
        <Stage url={detail.data?.playUrl} caption={words.version(version)} busy={detail.isPending} />
      </div>
      <Stack>
        <GameHeader game={game} version={version} />
        {game.version !== undefined && version !== game.version ? (
          <Alert color="yellow" role="note">
            <Group justify="space-between" gap="xs">
              {words.notCurrent(version, game.version)}
              <Button size="xs" variant="default" onClick={() => show(undefined)}>
                {words.toCurrent}
              </Button>
            </Group>
          </Alert>
        ) : (
          <NextChange game={game} />
        )}
        <Tabs
          variant="pills"
          radius="xl"
          color="var(--gold)"
          styles={{ root: { '--tabs-text-color': '#272231' } }}
          keepMounted={false}
          value={tab}
          onChange={(next) => show(search.has('v') ? version : undefined, next!)}
        >
          <Tabs.List className={styles.tabs}>
            {Tab.options.map((name) => (
              <Tabs.Tab key={name} value={name}>
                {words.tabs[name]}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={tab} pt="md">
            {tab === 'versions' ? (
              <Stack>
                <Versions game={game} shown={version} onShow={show} />
                <Runs game={game} />
              </Stack>
            ) : (
              <Loaded query={detail}>
                {(loaded) =>
                  ({
                    overview: <Overview game={game} detail={loaded} />,
                    checks: <Checks at={at} />,
                    tuning: <Tuning game={game} detail={loaded} onTuned={() => show(undefined)} />,
                    design: <Documents detail={loaded} />,
                    source: <Source game={game} detail={loaded} />,
                  })[tab]
                }
              </Loaded>
            )}
          </Tabs.Panel>
        </Tabs>
      </Stack>
    </div>
  );
}

function Unborn({ game }: { game: GameView }) {
  const words = useWords().game;
  return (
    <div className={styles.page}>
      <div className={styles.stage} data-empty>
        <Stage url={undefined} notice={words.noVersion} />
      </div>
      <Stack>
        <GameHeader game={game} />
        <NextChange game={game} />
        <Runs game={game} />
      </Stack>
    </div>
  );
}

export default function GamePage({ gameId }: { gameId: string }) {
  const query = useGame(gameId);
  const [search] = useSearchParams();
  usePageTitle(query.data?.title);
  return (
    <Loaded query={query}>
      {(game) => {
        const version = Ordinal.safeParse(search.get('v')).data ?? game.version ?? game.lastVersion;
        return version ? <VersionOfGame game={game} version={version} /> : <Unborn game={game} />;
      }}
    </Loaded>
  );
}
