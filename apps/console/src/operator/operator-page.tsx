import { Stack, Title } from '@mantine/core';
import { Lock } from 'lucide-react';
import { useWords } from '../language/language.js';
import { Empty, HomeButton } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { usePageTitle } from '../shell/page-title.js';
import { PolicySections } from './policy.js';
import { Queues } from './queues.js';

export default function OperatorPage() {
  const words = useWords();
  const { me } = useGateway();
  usePageTitle(words.shell.operator);
  if (!me.scopes.includes('operator')) {
    return (
      <Empty icon={Lock} title={words.operator.denied} next={words.operator.deniedNext}>
        <HomeButton />
      </Empty>
    );
  }
  return (
    <Stack className="page">
      <Title size="h2">{words.shell.operator}</Title>
      <Queues />
      <PolicySections />
    </Stack>
  );
}
