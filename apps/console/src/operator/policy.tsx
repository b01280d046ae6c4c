import { Button, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { Policy, type PolicyRevision } from '@ninegate/contracts';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useFormats, useWords } from '../language/language.js';
import { Confirm } from '../look/confirm.js';
import { Section } from '../look/section.js';
import { Loaded, More } from '../look/states.js';
import { useGateway, usePages } from '../session/gateway.js';
import { Code } from '../text/code.js';
import { policyChanges } from './policy-changes.js';
import { PolicyEditor } from './policy-editor.js';

const SHIPPED: PolicyRevision = { revision: 0, policy: Policy.parse({}), author: '', note: '' };

function History({ current, onReverted }: { current: PolicyRevision; onReverted: () => Promise<void> }) {
  const words = useWords().policy;
  const formats = useFormats();
  const { api } = useGateway();
  const [reverting, setReverting] = useState<PolicyRevision>();
  const query = usePages(['policy', 'history'], (after?: number) =>
    api.policyHistory({ after }).then(({ revisions: items, next }) => ({ items, next })),
  );

  function entriesOf(listed: PolicyRevision[]) {
    const all = query.hasNextPage || listed.at(-1)?.revision === 0 ? listed : [...listed, SHIPPED];
    return all.map((entry, index) => {
      const { revision, author, note, createdAt, policy } = entry;
      const before = all[index + 1];
      const changes = before ? policyChanges(before.policy, policy) : [];
      return (
        <Stack component="li" key={revision} gap={4}>
          <Group justify="space-between" wrap="nowrap">
            <div>
              <Text size="sm">
                <b>{words.revision(revision)}</b> {revision > 0 && note}
              </Text>
              <Text size="xs" c="dimmed">
                {createdAt ? `${formats.moment(createdAt)} · ${author}` : words.shipped}
              </Text>
            </div>
            {revision !== current.revision && (
              <Button size="xs" variant="default" flex="none" onClick={() => setReverting(entry)}>
                {words.revert}
              </Button>
            )}
          </Group>
          {changes.length > 0 && <Code text={changes.join('\n')} />}
        </Stack>
      );
    });
  }

  return (
    <Section title={words.history}>
      <Loaded query={query}>
        {(listed) => (
          <Stack component="ul" p={0} m={0}>
            {entriesOf(listed)}
          </Stack>
        )}
      </Loaded>
      <More query={query} />
      {reverting && (
        <Confirm
          title={words.revertTitle(reverting.revision)}
          action={words.revert}
          run={() => api.revertPolicy({ revision: reverting.revision }).then(onReverted)}
          onClose={() => setReverting(undefined)}
        >
          <Text>{words.revertMeans}</Text>
          <Code text={policyChanges(current.policy, reverting.policy).join('\n') || '–'} />
        </Confirm>
      )}
    </Section>
  );
}

export function PolicySections() {
  const { api } = useGateway();
  const cache = useQueryClient();
  const query = useQuery({ queryKey: ['policy'], queryFn: () => api.getPolicy() });
  const refresh = () => cache.invalidateQueries({ queryKey: ['policy'] });
  return (
    <Loaded query={query}>
      {(current) => (
        <SimpleGrid cols={{ base: 1, md: 2 }}>
          <PolicyEditor current={current} onSaved={refresh} />
          <History current={current} onReverted={refresh} />
        </SimpleGrid>
      )}
    </Loaded>
  );
}
