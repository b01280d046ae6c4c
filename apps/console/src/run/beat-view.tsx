import { Button, Divider, Group, List, Loader, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import {
  BookOpen,
  Brain,
  ChevronDown,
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
import { memo, type ReactNode } from 'react';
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

interface Folding {
  open: boolean;
  toggle: () => void;
}

function Fold(
  props: Folding & { icon: ReactNode; title: string; about: string; flag?: ReactNode; children: ReactNode },
) {
  return (
    <>
      <UnstyledButton className={styles.fold} aria-expanded={props.open} onClick={props.toggle}>
        {props.icon}
        <b>{props.title}</b>
        <small>{props.about.slice(0, PREVIEW_CHARS)}</small>
        {props.flag}
        <ChevronDown />
      </UnstyledButton>
      {props.open && (
        <Stack gap={6} pl={30} py={6}>
          {props.children}
        </Stack>
      )}
    </>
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

function ToolView({ use, ...folding }: Folding & { use: ToolUse }) {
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
      {...folding}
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

interface Props {
  beat: Beat;
  place: number;
  open: boolean;
  onToggle: (place: number) => void;
  onVerdict: (hash: string) => void;
}

export const BeatView = memo(function BeatView({ beat, place, open, onToggle, onVerdict }: Props) {
  const { run: words, verdict: verdictWords } = useWords();
  const folding = { open, toggle: () => onToggle(place) };
  switch (beat.kind) {
    case 'phase':
      return <Divider my={6} label={words.phaseBegins[beat.phase]} />;
    case 'text':
      return (
        <div className={styles.speech}>
          <Face name={beat.agent} />
          <div>
            <Text size="xs" fw={700}>
              {nameIn(words.agents, beat.agent)}
            </Text>
            <Prose text={beat.text} />
          </div>
        </div>
      );
    case 'thinking':
      return (
        <Fold {...folding} icon={<Brain />} title={words.thought} about={beat.text}>
          <Plain text={beat.text} />
        </Fold>
      );
    case 'tool':
      return <ToolView {...folding} use={beat} />;
    case 'designer':
      return (
        <Fold
          {...folding}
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
            <b>{words.modes[beat.mode]}</b> · {failed.length > 0 ? words.failedGates(failed) : words.allPassed}
          </Text>
          <Button size="compact-xs" variant="default" onClick={() => onVerdict(beat.verdictHash)}>
            {words.details}
          </Button>
        </Group>
      );
    }
  }
});
