import { Table, Text } from '@mantine/core';
import type { Amount } from '@ninegate/contracts';
import { useFormats, useWords } from '../language/language.js';
import { Section } from '../look/section.js';
import { Loaded, More } from '../look/states.js';
import { useGateway, usePages } from '../session/gateway.js';

export function OpenDifferences({ everyone }: { everyone: boolean }) {
  const words = useWords().costs;
  const formats = useFormats();
  const { api } = useGateway();
  const query = usePages(['differences', everyone], (after?: string) =>
    api.listDifferences({ everyone, after, limit: 50 }).then(({ differences: items, next }) => ({ items, next })),
  );
  const money = (amount: Amount | null) => (amount ? formats.exactUsd(amount.usd) : '–');
  return (
    <Section title={words.differences}>
      <Loaded query={query}>
        {(all) => (
          <>
            <Text size="sm" c="dimmed">
              {all.length > 0 ? words.differencesNext : words.noDifferences}
            </Text>
            {all.length > 0 && (
              <Table.ScrollContainer minWidth={720} type="native" tabIndex={0}>
                <Table
                  data={{
                    head: words.differenceColumns,
                    body: all.map((row) => [
                      formats.moment(row.at),
                      row.title ?? '–',
                      money(row.ours),
                      money(row.gateway),
                      `${words.differenceKinds[row.kind]} · ${row.explanation}`,
                    ]),
                  }}
                />
              </Table.ScrollContainer>
            )}
          </>
        )}
      </Loaded>
      <More query={query} />
    </Section>
  );
}
