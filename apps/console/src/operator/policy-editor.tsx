import { Button, Checkbox, Group, NumberInput, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import { Policy, type PolicyRevision } from '@ninegate/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { z } from 'zod';
import { useWords } from '../language/language.js';
import { Section } from '../look/section.js';
import { Failure } from '../look/states.js';
import { useDraft, useGateway } from '../session/gateway.js';
import { Code } from '../text/code.js';
import { policyChanges } from './policy-changes.js';

const NUMBERS = ['rounds', 'studioRounds', 'repairsPerSystem', 'maxBudgetUsd'] as const;
const SWITCHES = ['team', 'approveDesign', 'scoreLooks'] as const;

/** A draft keeps the revision that it began from, so that it cannot overwrite another operator's change unseen. */
const Draft = z.object({ baseRevision: z.int(), json: z.string() }).nullable().catch(null);
const Fields = z.record(z.string(), z.unknown());

const jsonOf = (policy: object) => JSON.stringify(policy, null, 2);

function read(json: string): { fields?: Record<string, unknown>; policy?: Policy; problem?: string } {
  try {
    const fields = Fields.parse(JSON.parse(json));
    const { data, error } = Policy.safeParse(fields);
    return { fields, policy: data, problem: error && z.prettifyError(error) };
  } catch (error) {
    return { problem: error instanceof z.ZodError ? z.prettifyError(error) : String(error) };
  }
}

export function PolicyEditor({ current, onSaved }: { current: PolicyRevision; onSaved: () => Promise<void> }) {
  const words = useWords().policy;
  const { api } = useGateway();
  const [draft, setDraft] = useDraft('policy', Draft);
  const [note, setNote] = useState('');
  const { baseRevision, json } = draft ?? { baseRevision: current.revision, json: jsonOf(current.policy) };
  const { fields, policy, problem } = read(json);
  const write = (next: string) => setDraft(() => ({ baseRevision, json: next }));
  const changes = policy ? policyChanges(current.policy, policy) : [];

  const save = useMutation({
    mutationFn: () => api.changePolicy({ body: { baseRevision, policy: policy!, note } }),
    onSuccess: () => onSaved().then(discard),
  });
  function discard() {
    setDraft(() => undefined);
    setNote('');
  }

  return (
    <Section title={words.title(current.revision)}>
      <Stack gap="sm">
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
          {NUMBERS.map((name) => (
            <NumberInput
              key={name}
              label={words.fields[name]}
              disabled={!fields}
              allowDecimal={name === 'maxBudgetUsd'}
              value={z.number().safeParse(fields?.[name]).data ?? ''}
              onChange={(value) => write(jsonOf({ ...fields, [name]: value }))}
            />
          ))}
        </SimpleGrid>
        {SWITCHES.map((name) => (
          <Checkbox
            key={name}
            label={words.fields[name]}
            disabled={!fields}
            checked={(policy ?? fields)?.[name] === true}
            onChange={(event) => write(jsonOf({ ...fields, [name]: event.target.checked }))}
          />
        ))}
        <Textarea
          label={words.whole}
          description={words.wholeIs}
          rows={12}
          resize="vertical"
          spellCheck={false}
          styles={{ input: { font: '12.5px var(--mantine-font-family-monospace)' }, error: { whiteSpace: 'pre-wrap' } }}
          value={json}
          error={problem && `${words.invalid}\n${problem}`}
          onChange={(event) => write(event.target.value)}
        />
        {changes.length > 0 && <Code text={changes.join('\n')} />}
        <Failure error={save.error} />
        <Group gap="xs" justify="end">
          <TextInput
            flex="1 1 240px"
            aria-label={words.note}
            placeholder={words.note}
            maxLength={500}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
          <Button
            variant="default"
            disabled={!draft}
            onClick={() => {
              discard();
              save.reset();
              void onSaved();
            }}
          >
            {words.discard}
          </Button>
          <Button disabled={changes.length === 0} loading={save.isPending} onClick={() => save.mutate()}>
            {words.save}
          </Button>
        </Group>
      </Stack>
    </Section>
  );
}
