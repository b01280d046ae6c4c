import { List, SimpleGrid, Stack, Text } from '@mantine/core';
import type { EconomyCurve, VerdictView } from '@ninegate/contracts';
import { nameIn, useFormats, useWords } from '../language/language.js';
import { LazyChart } from '../look/lazy-chart.js';
import { Section } from '../look/section.js';
import { Filmstrip } from './filmstrip.js';
import { Findings } from './findings.js';
import { Gates } from './gates.js';

function Curves({ curves }: { curves: EconomyCurve[] }) {
  const words = useWords().verdict;
  const formats = useFormats();
  // The idle bot never reaches the goal, and its long flat line would squeeze the others into a corner.
  const endings = curves.filter(({ bot }) => bot !== 'idle').map(({ points }) => points.at(-1)?.[0] ?? 0);
  return (
    <Section title={words.curves}>
      <Text size="sm" c="dimmed">
        {curves.length > 0 ? words.curvesAre : words.noCurves}
      </Text>
      <SimpleGrid type="container" cols={{ base: 1, '620px': 2 }}>
        {[...new Set(curves.map(({ path }) => path))].map((path) => (
          <div key={path}>
            <Text size="sm" fw={600} mt="xs">
              {path}
            </Text>
            <LazyChart
              kind="lines"
              label={path}
              untilX={Math.ceil(Math.max(0, ...endings))}
              series={curves
                .filter((curve) => curve.path === path)
                .map(({ bot, points }) => ({ name: nameIn(words.bots, bot), faint: bot === 'idle', points }))}
              formatX={(minute) => formats.minutes(Number(minute))}
              formatY={formats.compact}
            />
          </div>
        ))}
      </SimpleGrid>
    </Section>
  );
}

export function VerdictReport(view: VerdictView) {
  const words = useWords().verdict;
  const formats = useFormats();
  const { verdict } = view;
  const { gameMs, wallMs } = verdict.timing;
  const reasons = new Set(verdict.gates.flatMap(({ reason }) => reason ?? []));
  const skipped = [...reasons].map((reason) => {
    const names = verdict.gates.filter((gate) => gate.reason === reason).map(({ id }) => words.gates[id][0]);
    return `${words.skipped(names)} · ${reason}`;
  });
  const lists = [
    { title: words.neverHappened, lines: verdict.neverHappened },
    { title: words.notes, lines: [...verdict.notes, ...skipped] },
  ];
  return (
    <Stack>
      <Section
        title={words.title}
        aside={
          <Text size="sm" c="dimmed">
            {words.played(formats.duration(gameMs), formats.duration(wallMs))}
          </Text>
        }
      >
        <Stack gap="sm">
          <Gates results={verdict.gates} />
          <Findings {...view} />
        </Stack>
      </Section>
      {verdict.screenshots.length > 0 && (
        <Section title={words.filmstrip}>
          <Filmstrip {...view} />
        </Section>
      )}
      {verdict.mode === 'full' && verdict.passed && <Curves curves={verdict.curves} />}
      {lists
        .filter(({ lines }) => lines.length > 0)
        .map(({ title, lines }) => (
          <Section key={title} title={title}>
            <List size="sm" c="dimmed">
              {lines.map((line, index) => (
                <List.Item key={index}>{line}</List.Item>
              ))}
            </List>
          </Section>
        ))}
    </Stack>
  );
}
