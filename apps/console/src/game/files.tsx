import { Checkbox, Image, Select, Stack, Text } from '@mantine/core';
import { type GameView, type ManifestEntry, PROJECT_PATHS, type VersionDetail } from '@ninegate/contracts';
import { useMutation } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWords } from '../language/language.js';
import { Empty, Failure, Loaded } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { Code } from '../text/code.js';
import { Prose } from '../text/prose.js';
import { useFile, useRefreshGame } from './queries.js';

const SHOWN_MAX_BYTES = 2 ** 20;
const PICTURE_TYPES = new Map(
  Object.entries({ svg: 'svg+xml', png: 'png', jpg: 'jpeg', jpeg: 'jpeg', webp: 'webp', gif: 'gif' }),
);

const isDesign = ({ path }: ManifestEntry) => path.startsWith(PROJECT_PATHS.design);
const isKit = (path: string) => path.startsWith(PROJECT_PATHS.kit) || path.startsWith(PROJECT_PATHS.skills);

function NotShown() {
  return <Text c="dimmed">{useWords().game.notShown}</Text>;
}

function Content({ path, bytes }: { path: string; bytes: Uint8Array }) {
  const picture = PICTURE_TYPES.get(path.split('.').at(-1)!.toLowerCase());
  if (picture) {
    // A data address has no origin, so an SVG cannot act as the console even when it is opened in a tab of its own.
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    return <Image src={`data:image/${picture};base64,${base64}`} alt={path} h={240} fit="contain" />;
  }
  if (bytes.includes(0)) return <NotShown />;
  const text = new TextDecoder().decode(bytes);
  return path.endsWith('.md') ? <Prose text={text} /> : <Code text={text} kind="numbered" />;
}

function FileView({ detail: { gameId, version }, path }: { detail: VersionDetail; path: string }) {
  return <Loaded query={useFile({ gameId, version }, path)}>{(bytes) => <Content path={path} bytes={bytes} />}</Loaded>;
}

interface BrowserProps {
  detail: VersionDetail;
  files: ManifestEntry[];
  first: string;
  tools?: (path: string) => ReactNode;
}

function FileBrowser({ detail, files, first, tools }: BrowserProps) {
  const words = useWords().game;
  const [chosen, setChosen] = useState(first);
  const file = files.find(({ path }) => path === chosen) ?? files[0];
  if (!file) return <Empty icon={FileText} title={words.noDocuments} next={words.noDocumentsNext} />;
  const paths = files.map(({ path }) => path);
  return (
    <Stack className="sheet" gap="sm" style={{ '--code-height': '70dvh' }}>
      <Select
        aria-label={words.file}
        searchable
        allowDeselect={false}
        nothingFoundMessage={words.noSuchFile}
        data={[
          { group: words.ownFiles, items: paths.filter((path) => !isKit(path)) },
          { group: words.kitFiles, items: paths.filter(isKit) },
        ]}
        value={file.path}
        onChange={(path) => setChosen(path!)}
        onFocus={(event) => event.target.select()}
      />
      {tools?.(file.path)}
      {file.size > SHOWN_MAX_BYTES ? <NotShown /> : <FileView detail={detail} path={file.path} />}
    </Stack>
  );
}

export function Documents({ detail }: { detail: VersionDetail }) {
  const files = detail.project.manifest.filter(isDesign);
  return <FileBrowser detail={detail} files={files} first={`${PROJECT_PATHS.design}overview.md`} />;
}

function Lock({ game: { gameId, lockedFiles }, path }: { game: GameView; path: string }) {
  const words = useWords().game;
  const { api } = useGateway();
  const others = lockedFiles.filter((other) => other !== path);
  const lock = useMutation({
    mutationFn: (locked: boolean) =>
      api.updateGame({ gameId, body: { lockedFiles: locked ? [...others, path] : others } }),
    onSuccess: useRefreshGame(gameId),
  });
  return (
    <>
      <Checkbox
        label={words.lock}
        checked={lock.isPending ? lock.variables : lockedFiles.includes(path)}
        onChange={(event) => lock.mutate(event.target.checked)}
      />
      <Failure error={lock.error} />
    </>
  );
}

export function Source({ game, detail }: { game: GameView; detail: VersionDetail }) {
  const { manifest, entry } = detail.project;
  return (
    <FileBrowser
      detail={detail}
      files={manifest.filter((file) => !isDesign(file))}
      first={entry}
      tools={(path) => !isKit(path) && <Lock key={path} game={game} path={path} />}
    />
  );
}
