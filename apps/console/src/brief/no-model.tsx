import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { Film } from 'lucide-react';
import { useWords } from '../language/language.js';
import { Failure } from '../look/states.js';
import { Code } from '../text/code.js';
import { useStartRun } from './start-run.js';

const SETTINGS = 'NINEGATE_MODEL_BASE_URL=…\nNINEGATE_MODEL_API_KEY=…';

export function NoModel({ offerDemo = false }: { offerDemo?: boolean }) {
  const words = useWords().noModel;
  const demo = useStartRun();
  return (
    <Stack className="card" p="lg" gap="sm" role="note">
      <Title order={2} size="h4">
        {words.title}
      </Title>
      <Text size="sm">{words.how}</Text>
      <Code text={SETTINGS} />
      {offerDemo && (
        <Group>
          <Button
            leftSection={<Film />}
            loading={demo.isPending}
            onClick={() => demo.mutate({ options: { recording: 'goose-gym' } })}
          >
            {words.demo}
          </Button>
          <Text size="sm" c="dimmed" flex="1 1 260px">
            {words.demoIs}
          </Text>
        </Group>
      )}
      <Failure error={demo.error} />
    </Stack>
  );
}
