import { Accordion, Badge, Group, NativeSelect, Text } from '@mantine/core';
import type { FileDifference, GameView } from '@ninegate/contracts';
import { useState } from 'react';
import { useWords } from '../language/language.js';
import { Dialog } from '../look/dialog.js';
import { Loaded } from '../look/states.js';
import { Code } from '../text/code.js';
import { useDifferences } from './queries.js';

const OPEN_AT_FIRST = 3;
const COLOURS = { added: 'teal', removed: 'red', changed: 'blue' };

/** The lines before the first hunk only repeat the file's name. */
const hunksOf = (patch: string) => patch.slice(Math.max(0, patch.search(/^@@/m)));

function Files({ files }: { files: FileDifference[] }) {
  const words = useWords().versions;
  const [open, setOpen] = useState(files.slice(0, OPEN_AT_FIRST).map(({ path }) => path));
  if (files.length === 0) return <Text c="dimmed">{words.same}</Text>;
  return (
    <Accordion multiple value={open} onChange={setOpen} styles={{ content: { padding: '0 0 12px' } }}>
      {files.map(({ path, change, patch }) => (
        <Accordion.Item key={path} value={path}>
          <Accordion.Control
            px={0}
            fz="sm"
            icon={
              <Badge variant="light" color={COLOURS[change]}>
                {words.fileChanges[change]}
              </Badge>
            }
          >
            {path}
          </Accordion.Control>
          <Accordion.Panel>
            {open.includes(path) &&
              (patch ? <Code text={hunksOf(patch)} kind="patch" /> : <Text size="sm">{words.noPatch}</Text>)}
          </Accordion.Panel>
        </Accordion.Item>
      ))}
    </Accordion>
  );
}

export function Differences({ game, to, onClose }: { game: GameView; to: number; onClose: () => void }) {
  const words = useWords();
  const [from, setFrom] = useState(to - 1);
  const query = useDifferences(game.gameId, from, to);
  const others = Array.from({ length: game.lastVersion }, (_, index) => game.lastVersion - index).filter(
    (other) => other !== to,
  );
  return (
    <Dialog wide title={words.versions.changesIn(to)} onClose={onClose}>
      <Group component="label" gap="xs" mb="sm" fz="sm">
        {words.versions.comparedWith}
        <NativeSelect
          data={others.map((other) => ({ value: String(other), label: `v${other}` }))}
          value={String(from)}
          onChange={(event) => setFrom(Number(event.target.value))}
        />
      </Group>
      <Loaded query={query}>{({ files }) => <Files key={from} files={files} />}</Loaded>
    </Dialog>
  );
}
