import { ActionIcon, Button, Group, Menu, Text, TextInput, Title } from '@mantine/core';
import type { GameView } from '@ninegate/contracts';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Copy, Download, Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { useWords } from '../language/language.js';
import { Confirm } from '../look/confirm.js';
import { Failure } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { useRefreshGame } from './queries.js';

const TITLE_MAX_CHARS = 100;

function save(bytes: Uint8Array, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'application/zip' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Naming(props: {
  action: string;
  title: string;
  run: (title: string) => Promise<unknown>;
  onClose: () => void;
}) {
  const words = useWords().game;
  const [title, setTitle] = useState(props.title);
  return (
    <Confirm
      title={props.action}
      action={props.action}
      disabled={!title.trim()}
      run={() => props.run(title)}
      onClose={props.onClose}
    >
      <TextInput
        data-autofocus
        label={words.name}
        maxLength={TITLE_MAX_CHARS}
        value={title}
        onChange={(event) => setTitle(event.target.value)}
      />
    </Confirm>
  );
}

export function GameHeader({ game, version }: { game: GameView; version?: number }) {
  const words = useWords().game;
  const { api } = useGateway();
  const cache = useQueryClient();
  const [, navigate] = useLocation();
  const { gameId } = game;
  const refresh = useRefreshGame(gameId);
  const [dialog, setDialog] = useState<'rename' | 'fork' | 'delete'>();
  const close = () => setDialog(undefined);

  const download = useMutation({
    mutationFn: async () =>
      save(await api.downloadSource({ gameId, version: version! }), `${game.title}-v${version}.zip`),
  });
  const rename = (title: string) => api.updateGame({ gameId, body: { title } }).then(refresh);
  const fork = (title: string) =>
    api.forkGame({ gameId, body: { title, version } }).then((copy) => navigate(`/games/${copy.gameId}`));
  async function remove() {
    await api.deleteGame({ gameId });
    cache.removeQueries({ queryKey: ['games'] });
    navigate('/');
  }

  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <Title size="h2" flex={1} lineClamp={2}>
          {game.title}
        </Title>
        {version && (
          <Button
            variant="default"
            leftSection={<Download />}
            loading={download.isPending}
            onClick={() => download.mutate()}
          >
            {words.download}
          </Button>
        )}
        <Menu position="bottom-end">
          <Menu.Target>
            <ActionIcon variant="default" size={36} radius="xl" aria-label={words.more}>
              <Ellipsis />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item leftSection={<Pencil />} onClick={() => setDialog('rename')}>
              {words.rename}
            </Menu.Item>
            <Menu.Item leftSection={<Copy />} disabled={!version} onClick={() => setDialog('fork')}>
              {words.fork}
            </Menu.Item>
            <Menu.Item leftSection={<Trash2 />} c="var(--bad)" onClick={() => setDialog('delete')}>
              {words.delete}
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Group>
      <Failure error={download.error} />
      {dialog === 'rename' && <Naming action={words.rename} title={game.title} run={rename} onClose={close} />}
      {dialog === 'fork' && <Naming action={words.fork} title={game.title} run={fork} onClose={close} />}
      {dialog === 'delete' && (
        <Confirm title={words.deleteTitle(game.title)} action={words.delete} run={remove} onClose={close}>
          <Text>{words.deleteMeans}</Text>
        </Confirm>
      )}
    </>
  );
}
