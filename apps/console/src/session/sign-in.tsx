import { Button, Center, Group, PasswordInput, Stack, Text, TextInput, Title } from '@mantine/core';
import { useState } from 'react';
import { useWords } from '../language/language.js';
import { LanguageSwitch } from '../language/language-switch.js';
import { Logo } from '../shell/logo.js';
import { ApiKey, signIn } from './credentials.js';

export function SignIn({ refused = false }: { refused?: boolean }) {
  const words = useWords().signIn;
  const [apiKey, setApiKey] = useState('');
  const [userId, setUserId] = useState('');
  const isKey = ApiKey.safeParse(apiKey).success;
  return (
    <Center component="main" mih="100dvh" p="md">
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          signIn({ apiKey, userId: userId.trim() || undefined });
        }}
      >
        <Stack p="xl" maw={440}>
          <Group justify="space-between">
            <Logo />
            <LanguageSwitch />
          </Group>
          <Title size="h2">{words.title}</Title>
          <Text c="dimmed">{words.how}</Text>
          <PasswordInput
            label={words.key}
            autoFocus
            autoComplete="current-password"
            value={apiKey}
            error={apiKey ? !isKey && words.notAKey : refused && words.refused}
            onChange={(event) => setApiKey(event.target.value)}
          />
          <TextInput
            label={words.user}
            description={words.userHint}
            autoComplete="username"
            maxLength={128}
            value={userId}
            onChange={(event) => setUserId(event.target.value)}
          />
          <Button type="submit" size="md" disabled={!isKey}>
            {words.submit}
          </Button>
        </Stack>
      </form>
    </Center>
  );
}
