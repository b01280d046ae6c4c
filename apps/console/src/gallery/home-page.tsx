import { Button, Group, Text, Title } from '@mantine/core';
import { BriefForm } from '../brief/brief-form.js';
import { useBriefDraft } from '../brief/draft.js';
import { NoModel } from '../brief/no-model.js';
import { useWords } from '../language/language.js';
import { useGateway } from '../session/gateway.js';
import { usePageTitle } from '../shell/page-title.js';
import { Gallery } from './gallery.js';
import styles from './gallery.module.css';

function Ideas() {
  const words = useWords().home;
  const [draft, update] = useBriefDraft();
  // An idea replaces the text, so it is offered only while there is nothing of the creator's to lose.
  const isOwn = draft.text.trim() !== '' && !words.ideas.some(({ brief }) => brief === draft.text);
  return (
    <Group justify="center" gap="xs" style={{ visibility: isOwn ? 'hidden' : undefined }}>
      <Text size="sm" c="dimmed">
        {words.tryOne}
      </Text>
      {words.ideas.map(({ name, brief }) => (
        <Button key={name} size="xs" variant="default" onClick={() => update((now) => ({ ...now, text: brief }))}>
          {name}
        </Button>
      ))}
    </Group>
  );
}

export function HomePage() {
  const words = useWords().home;
  const { me } = useGateway();
  usePageTitle();
  return (
    <div className="page">
      <div className={styles.hero}>
        <Title>
          {words.headline[0]}
          <em>{words.headline[1]}</em>
        </Title>
        <Text ta="center" c="dimmed" size="lg" style={{ textWrap: 'balance' }}>
          {words.promise}
        </Text>
        {me.modelConfigured ? (
          <>
            <BriefForm />
            <Ideas />
          </>
        ) : (
          <NoModel offerDemo />
        )}
      </div>
      <Gallery />
    </div>
  );
}
