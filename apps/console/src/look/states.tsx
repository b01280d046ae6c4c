import { Alert, Button, Center, Loader, Stack, Text, Title } from '@mantine/core';
import { GatewayError, GatewayUnreachableError } from '@ninegate/client';
import { CircleAlert, CloudOff, Compass, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Words } from '../language/en.js';
import { nameIn, useWords } from '../language/language.js';

export function Empty(props: { icon: LucideIcon; title: string; next?: string; children?: ReactNode }) {
  return (
    <Stack align="center" ta="center" gap={8} py="xl" px="md" mx="auto" maw={460} style={{ textWrap: 'balance' }}>
      <Center w={56} h={56} fz={24} bdrs="28px 28px 8px 8px" bg="var(--gold-wash)" c="var(--ink)">
        <props.icon />
      </Center>
      <Title order={2} size="h4">
        {props.title}
      </Title>
      {props.next && (
        <Text c="dimmed" size="sm" mb={4} style={{ textWrap: 'inherit' }}>
          {props.next}
        </Text>
      )}
      {props.children}
    </Stack>
  );
}

export function adviceFor(error: unknown, { failures }: Words): string {
  if (error instanceof GatewayUnreachableError) return failures.unreachable;
  if (!(error instanceof GatewayError)) return failures.unexpected;
  const usual = failures.byStatus[error.status] ?? (error.status >= 500 ? failures.server : failures.refused);
  return nameIn(failures.byCode, error.code ?? '', usual);
}

export function Problem({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <Alert color="red" icon={<CircleAlert />} title={title} flex="none">
      {children}
    </Alert>
  );
}

/** What to do next in the reader's language, above the gateway's own words. */
export function Failure({ error }: { error: Error | null }) {
  const words = useWords();
  return (
    error && (
      <Problem title={adviceFor(error, words)}>
        <Detail error={error} />
      </Problem>
    )
  );
}

const Detail = ({ error }: { error: Error }) => (
  <Text size="xs" c="dimmed" lang="en">
    {error.message}
  </Text>
);

/** Stands in the place of what could not be loaded. */
export function NotLoaded({ error, retry }: { error: Error; retry: () => unknown }) {
  const words = useWords();
  const isGone = error instanceof GatewayError && (error.status === 404 || error.status === 422);
  return (
    <div role="alert">
      <Empty
        icon={isGone ? Compass : CloudOff}
        title={isGone ? words.failures.gone : words.failures.notLoaded}
        next={isGone ? words.failures.byStatus[404] : adviceFor(error, words)}
      >
        {isGone ? (
          <HomeButton />
        ) : (
          <>
            <Button onClick={() => void retry()}>{words.common.retry}</Button>
            <Detail error={error} />
          </>
        )}
      </Empty>
    </div>
  );
}

export function HomeButton() {
  return (
    <Button component={Link} href="/" size="xs" variant="default">
      {useWords().common.home}
    </Button>
  );
}

export function Waiting() {
  return (
    <Center p="xl" role="status" aria-label={useWords().common.loading}>
      <Loader type="dots" />
    </Center>
  );
}

interface Query<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** Data that was once loaded stays on show when a later refresh fails. */
export function Loaded<Data>({ query, children }: { query: Query<Data>; children: (data: Data) => ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <NotLoaded error={query.error} retry={query.refetch} /> : <Waiting />;
}

export function More(props: { query: { hasNextPage: boolean; isFetching: boolean; fetchNextPage: () => unknown } }) {
  const { query } = props;
  const words = useWords();
  if (!query.hasNextPage) return null;
  return (
    <Center mt="md">
      <Button variant="default" loading={query.isFetching} onClick={() => void query.fetchNextPage()}>
        {words.common.more}
      </Button>
    </Center>
  );
}
