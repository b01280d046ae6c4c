import { Button, Divider, Group, List, Loader, Stack, Text, Title } from '@mantine/core';
import {
  BookOpen,
  Brain,
  Eye,
  FilePen,
  Flag,
  Image,
  type LucideIcon,
  Play,
  Search,
  Trash2,
  Wrench,
} from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { nameIn, useWords } from '../language/language.js';
import { Code } from '../text/code.js';
import { Plain, Prose } from '../text/prose.js';
import { Face } from './face.js';
import styles from './feed.module.css';
import type { Beat, ToolUse } from './story.js';
import { bodyOf, subjectsOf } from './tool-input.js';

const PREVIEW_CHARS = 200;

const TOOL_ICONS: [RegExp, LucideIcon][] = [
  [/assets$/, Image],
  [/^(write|edit)_/, FilePen],
  [/^delete_/, Trash2],
  [/^search_/, Search],
  [/^(read_|list_|Skill|ReadResult)/, BookOpen],
  [/^(check|verify)$/, Play],
  [/^screenshot$/, Eye],
  [/^(finish|conclude)$/, Flag],
];

function Fold(props: { icon: ReactNode; title: string; about: string; flag?: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button type="button" className={styles.fold} aria-expanded={open} onClick={() => setOpen(!open)}>
        {props.icon}
        <b>{props.title}</b>
        <small>{props.about.slice(0, PREVIEW_CHARS)}</small>
        {props.flag}
      </button>
      {open && (
        <Stack gap={6} pl={30} py={6}>
          {props.children}
        </Stack>
      )}
    </div>
  );
}

function ToolDetail({ input, output }: ToolUse) {
  const body = bodyOf(input);
  return (
    <>
      {body && <Code {...body} />}
      {output && <Code text={output} />}
    </>
  );
}

function ToolView({ use }: { use: ToolUse }) {
  const words = useWords().run;
  const { name, state } = use;
  const Icon = TOOL_ICONS.find(([pattern]) => pattern.test(name))?.[1] ?? Wrench;
  const flag = state !== 'running' && state !== 'success' && (
    <Text span size="xs" c={state === 'interrupted' || state === 'declined' ? 'dimmed' : 'var(--bad)'}>
      {words.toolStates[state]}
    </Text>
  );
  return (
    <Fold
      icon={state === 'running' ? <Loader size={15} /> : <Icon />}
      title={nameIn(words.tools, name)}
      about={subjectsOf(use.input).join(', ')}
      flag={flag}
    >
      <ToolDetail {...use} />
    </Fold>
  );
}

export function CreatorSays({ children }: { children: ReactNode }) {
  return <div className={styles.creator}>{children}</div>;
}

const BeatView = memo(function BeatView({ beat, onVerdict }: { beat: Beat; onVerdict: (hash: string) => void }) {
  const { run: words, verdict: verdictWords } = useWords();
  switch (beat.kind) {
    case 'phase':
      return <Divider my={6} label={words.phaseBegins[beat.phase]} />;
    case 'resumed':
      return <Divider my={6} label={words.resumed} />;
    case 'text':
      return (
        <div className={styles.speech}>
          <Face name={beat.agent} />
          <div>
            <b>{nameIn(words.agents, beat.agent)}</b>
            <Prose text={beat.text} />
          </div>
        </div>
      );
    case 'thinking':
      return (
        <Fold icon={<Brain />} title={words.thought} about={beat.text}>
          <Plain text={beat.text} />
        </Fold>
      );
    case 'tool':
      return <ToolView use={beat} />;
    case 'designer':
      return (
        <Fold
          icon={<Face name={beat.name} />}
          title={`${nameIn(words.agents, beat.name)} · ${words.designerBeats[beat.state]}`}
          about={beat.text.slice(0, PREVIEW_CHARS).replaceAll(/[#*`]/g, '')}
        >
          <Prose text={beat.text} />
        </Fold>
      );
    case 'creator':
      return (
        <CreatorSays>
          <Plain text={beat.text || words.youDecide} />
        </CreatorSays>
      );
    case 'ruling':
      return <CreatorSays>{beat.approved ? words.approved : words.declined}</CreatorSays>;
    case 'question':
      return (
        <div className={styles.note}>
          <Text size="xs" fw={700} c="var(--accent)" mb={4}>
            {words.asks[beat.question.kind]}
          </Text>
          <Prose text={beat.question.text} />
        </div>
      );
    case 'design':
      return (
        <div className={styles.note}>
          <Text size="xs" fw={700} c="var(--accent)">
            {words.designSettled(beat.requirements)}
          </Text>
          <Title order={2} size="h4" mb={4}>
            {beat.title}
          </Title>
          <Prose text={beat.summary} />
        </div>
      );
    case 'looks':
      return (
        <div className={styles.note}>
          <b>{verdictWords.looks(beat.score)}</b>
          <List size="sm">
            {beat.remarks.map((remark, index) => (
              <List.Item key={index}>{remark}</List.Item>
            ))}
          </List>
        </div>
      );
    case 'verdict': {
      const failed = beat.gates.filter(({ status }) => status === 'failed').map(({ id }) => verdictWords.gates[id][0]);
      return (
        <Group className={styles.note} data-tone={failed.length > 0 ? 'bad' : 'good'} py={6} pr={6} wrap="nowrap">
          <Text size="sm" flex={1}>
            <b>{beat.again ? words.playedAgain : words.modes[beat.mode]}</b> ·{' '}
            {failed.length > 0 ? words.failedGates(failed) : words.allPassed}
          </Text>
          <Button size="compact-xs" variant="default" onClick={() => onVerdict(beat.verdictHash)}>
            {words.details}
          </Button>
        </Group>
      );
    }
  }
});

/** The browser paints, and passes over, a stretch as one piece. */
const STRETCH_ROWS = 32;

export function Beats({ beats, onVerdict }: { beats: readonly Beat[]; onVerdict: (hash: string) => void }) {
  return Array.from({ length: Math.ceil(beats.length / STRETCH_ROWS) }, (_, stretch) => (
    <div key={stretch} className={styles.stretch}>
      {beats.slice(stretch * STRETCH_ROWS, (stretch + 1) * STRETCH_ROWS).map((beat, row) => (
        <BeatView key={row} beat={beat} onVerdict={onVerdict} />
      ))}
    </div>
  ));
}
