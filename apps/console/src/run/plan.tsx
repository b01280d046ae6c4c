import { Group, Loader, Progress, Stack, Text } from '@mantine/core';
import { Circle, CircleCheck, CircleDot } from 'lucide-react';
import { nameIn, useWords } from '../language/language.js';
import { Section } from '../look/section.js';
import { Face } from './face.js';
import type { Story } from './story.js';

const SHOWN_FILES = 8;

const Hint = ({ children }: { children: string }) => (
  <Text size="xs" c="dimmed">
    {children}
  </Text>
);

function Crew({ story, working }: { story: Story; working: boolean }) {
  const words = useWords().run;
  const { phase, designers, result } = story;
  const members = [
    { name: 'leader', state: phase === 'writer' ? 'reported' : 'working' } as const,
    ...designers,
    {
      name: 'writer',
      state: phase !== 'writer' ? 'next' : result?.status === 'delivered' ? 'reported' : 'working',
    } as const,
  ];
  return (
    <Section title={words.crew}>
      <Stack component="ul" gap={8} p={0} m={0}>
        {members.map(({ name, state }, index) => {
          const shown = state === 'working' && !working ? 'paused' : state;
          return (
            <Group component="li" key={index} gap={8} wrap="nowrap">
              <Face name={name} busy={shown === 'working'} />
              <Text size="sm" fw={600} flex={1} truncate>
                {nameIn(words.agents, name)}
              </Text>
              <Text
                size="xs"
                c={
                  { working: 'var(--accent)', reported: 'var(--good)', failed: 'var(--bad)' }[shown as string] ??
                  'dimmed'
                }
              >
                {words.crewStates[shown]}
              </Text>
            </Group>
          );
        })}
      </Stack>
    </Section>
  );
}

function TaskMark({ state, working }: { state: string; working: boolean }) {
  const label = nameIn(useWords().run.taskStates, state);
  if (state === 'completed') return <CircleCheck role="img" aria-label={label} color="var(--good)" />;
  if (state !== 'in_progress') return <Circle role="img" aria-label={label} color="var(--mantine-color-gray-4)" />;
  return working ? (
    <Loader role="img" aria-label={label} size="1.15em" flex="none" />
  ) : (
    <CircleDot role="img" aria-label={label} />
  );
}

/** Who is at work, on what, and in which files. */
export function Plan({ story, working }: { story: Story; working: boolean }) {
  const words = useWords().run;
  const { tasks, files, result } = story;
  const codeFirst = files.toSorted((a, b) => Number(b.startsWith('src/')) - Number(a.startsWith('src/')));
  const done = tasks.filter(({ state }) => state === 'completed').length;
  return (
    <>
      <Crew story={story} working={working} />
      {(tasks.length > 0 || !result) && (
        <Section title={words.tasks} aside={tasks.length > 0 && <Hint>{`${done} / ${tasks.length}`}</Hint>}>
          {tasks.length === 0 ? (
            <Hint>{words.noTasks}</Hint>
          ) : (
            <Progress value={(100 * done) / tasks.length} color="#1fa37a" size="sm" mb="sm" aria-label={words.tasks} />
          )}
          <Stack component="ul" gap={6} p={0} m={0}>
            {tasks.map(({ id, subject, state }) => (
              <Group component="li" key={id} gap={8} wrap="nowrap" align="start" fz="sm" lh={1.2}>
                <TaskMark state={state} working={working} />
                {subject}
              </Group>
            ))}
          </Stack>
        </Section>
      )}
      {files.length > 0 && (
        <Section title={words.files} aside={<Hint>{String(files.length)}</Hint>}>
          {codeFirst.slice(0, SHOWN_FILES).map((path) => (
            <Text key={path} size="xs" ff="monospace" lh={1.7} truncate title={path}>
              {path}
            </Text>
          ))}
        </Section>
      )}
    </>
  );
}
