import { Anchor, Checkbox, Group, Progress, SegmentedControl, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { CostReport, CostRow } from '@ninegate/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Coins } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { nameIn, useFormats, useWords } from '../language/language.js';
import { LazyChart } from '../look/lazy-chart.js';
import { Section } from '../look/section.js';
import { Empty, HomeButton, Loaded } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { usePageTitle } from '../shell/page-title.js';
import { lastDays } from './days.js';
import { OpenDifferences } from './open-differences.js';

const SPANS = [7, 30, 90, 365];
const SHOWN_SHARES = 20;

function Figure({ name, value, note }: { name: string; value: string; note: string }) {
  return (
    <div className="sheet">
      <Text size="sm" c="dimmed">
        {name}
      </Text>
      <Text ff="heading" fz={28} fw={600} lh={1.3}>
        {value}
      </Text>
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </div>
  );
}

function Totals({ total, games, deliveredGames, costPerDeliveredGame: each }: CostReport) {
  const words = useWords().costs;
  const { usd, cny, count, compact } = useFormats();
  const tokens = Object.values(total.tokens).reduce((sum, part) => sum + part);
  const pending = total.pending.usd > 0 ? ` · ${words.pending(usd(total.pending.usd))}` : '';
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }}>
      <Figure name={words.total} value={usd(total.cost.usd)} note={cny(total.cost.cny) + pending} />
      <Figure name={words.perGame} value={each ? usd(each.usd) : '–'} note={words.delivered(deliveredGames, games)} />
      <Figure name={words.calls} value={count(total.calls)} note={words.tokens(compact(tokens))} />
      <Figure
        name={words.saved}
        value={usd(total.cacheSavings.usd)}
        note={words.tokens(compact(total.tokens.cacheRead))}
      />
    </SimpleGrid>
  );
}

function Shares({ title, report, nameOf }: { title: string; report: CostReport; nameOf: (row: CostRow) => ReactNode }) {
  const words = useWords().costs;
  const { usd } = useFormats();
  const rows = report.rows.toSorted((a, b) => b.cost.usd - a.cost.usd);
  return (
    <Section title={title}>
      <Stack component="ul" gap="sm" p={0} m={0} style={{ listStyle: 'none' }}>
        {rows.slice(0, SHOWN_SHARES).map((row, index) => (
          <li key={index}>
            <Group justify="space-between" wrap="nowrap" mb={3}>
              <Text size="sm" truncate>
                {nameOf(row)}
              </Text>
              <Text size="sm" fw={600} flex="none">
                {usd(row.cost.usd)}
              </Text>
            </Group>
            <Progress aria-hidden size="sm" value={(100 * row.cost.usd) / (report.total.cost.usd || 1)} />
          </li>
        ))}
      </Stack>
      {rows.length > SHOWN_SHARES && (
        <Text size="xs" c="dimmed" mt="sm">
          {words.dearest(SHOWN_SHARES, rows.length)}
        </Text>
      )}
    </Section>
  );
}

function Reports({
  days,
  byDay,
  byGame,
  byStage,
}: {
  days: string[];
  byDay: CostReport;
  byGame: CostReport;
  byStage: CostReport;
}) {
  const words = useWords().costs;
  const formats = useFormats();
  if (byDay.total.calls === 0) {
    return (
      <div className="sheet">
        <Empty icon={Coins} title={words.none} next={words.noneNext}>
          <HomeButton />
        </Empty>
      </div>
    );
  }
  const spent = new Map(byDay.rows.map(({ day, cost }) => [day, cost.usd]));
  const gameOf = ({ game, title }: CostRow) =>
    game ? (
      <Anchor component={Link} href={`/games/${game}`} c="var(--ink)" inherit>
        {title ?? game}
      </Anchor>
    ) : (
      words.other
    );
  return (
    <>
      <Totals {...byGame} />
      <Section title={words.byDay}>
        <LazyChart
          kind="bars"
          label={words.byDay}
          series={[{ name: words.total, points: days.map((day) => [day, spent.get(day) ?? 0]) }]}
          formatX={(day) => formats.day(String(day))}
          formatY={formats.usd}
        />
      </Section>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Shares title={words.byGame} report={byGame} nameOf={gameOf} />
        <Shares
          title={words.byStage}
          report={byStage}
          nameOf={({ stage }) => (stage ? nameIn(words.stages, stage) : words.other)}
        />
      </SimpleGrid>
    </>
  );
}

export default function CostsPage() {
  const words = useWords();
  const { api, me } = useGateway();
  const [span, setSpan] = useState(30);
  const [everyone, setEveryone] = useState(false);
  usePageTitle(words.shell.costs);

  const query = useQuery({
    queryKey: ['costs', span, everyone],
    placeholderData: keepPreviousData,
    async queryFn() {
      const days = lastDays(span);
      const filter = { everyone, from: days[0], timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
      const report = (by: 'day' | 'game' | 'stage') => api.getCosts({ ...filter, by });
      const [byDay, byGame, byStage] = await Promise.all([report('day'), report('game'), report('stage')]);
      return { days, byDay, byGame, byStage };
    },
  });

  return (
    <Stack className="page">
      <Group>
        <Title size="h2" mr="auto">
          {words.shell.costs}
        </Title>
        {me.scopes.includes('tenant') && (
          <Checkbox
            label={words.costs.everyone}
            checked={everyone}
            onChange={(event) => setEveryone(event.target.checked)}
          />
        )}
        <SegmentedControl
          aria-label={words.costs.period}
          data={SPANS.map((days) => ({ value: days, label: words.costs.days(days) }))}
          value={span}
          onChange={setSpan}
        />
      </Group>
      <Loaded query={query}>{(reports) => <Reports {...reports} />}</Loaded>
      <OpenDifferences everyone={everyone} />
    </Stack>
  );
}
