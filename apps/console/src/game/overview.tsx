import { Button, Group, List, Stack, Text } from '@mantine/core';
import type { GameView, VersionDetail } from '@ninegate/contracts';
import { useBriefDraft } from '../brief/draft.js';
import { useWords } from '../language/language.js';
import { Section } from '../look/section.js';
import { Loaded } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { Requirements } from '../verdict/requirements.js';
import { isBusy } from './busy.js';
import { useVerdict } from './queries.js';

/** Adds a request to the box for the next change, where the creator can read it before anything is spent. */
function Suggest({
  gameId,
  label,
  opening,
  lines,
}: {
  gameId: string;
  label: string;
  opening: string;
  lines: string[];
}) {
  const [, update] = useBriefDraft(gameId);
  if (lines.length === 0) return null;
  const request = [opening, ...lines.map((line) => `- ${line}`)].join('\n');
  function suggest() {
    update((now) => (now.text.includes(request) ? now : { ...now, text: `${now.text}\n\n${request}`.trim() }));
    document.querySelector<HTMLElement>('main form textarea')?.focus();
  }
  return (
    <Button size="xs" variant="default" onClick={suggest}>
      {label}
    </Button>
  );
}

export function Overview({ game, detail }: { game: GameView; detail: VersionDetail }) {
  const words = useWords();
  const { me } = useGateway();
  const { gameId, version, looks, credits } = detail;
  const verdict = useVerdict({ gameId, version });
  const unmet =
    verdict.data?.verdict.requirements.filter(({ status }) => status === 'unmet').map(({ text }) => text) ?? [];
  const canChange = me.modelConfigured && version === game.version && !isBusy(game);

  return (
    <Stack>
      {canChange && (unmet.length > 0 || Boolean(looks?.remarks.length)) && (
        <Group gap="xs">
          <Suggest gameId={gameId} label={words.game.mendUnmet} opening={words.game.mendUnmetBrief} lines={unmet} />
          <Suggest
            gameId={gameId}
            label={words.game.polish}
            opening={words.game.polishBrief}
            lines={looks?.remarks ?? []}
          />
        </Group>
      )}
      <Loaded query={verdict}>{(view) => <Requirements results={view.verdict.requirements} />}</Loaded>
      {looks && (
        <Section title={words.verdict.looks(looks.score)}>
          <List size="sm">
            {looks.remarks.map((remark, index) => (
              <List.Item key={index}>{remark}</List.Item>
            ))}
          </List>
          <Text size="xs" c="dimmed" mt="xs">
            {words.verdict.looksMeans}
          </Text>
        </Section>
      )}
      {credits.length > 0 && (
        <Section title={words.game.credits}>
          {credits.map(({ title, author, license }, index) => (
            <Text key={index} size="sm" c="dimmed" mt={6}>
              {[title, author, license].join(' · ')}
            </Text>
          ))}
        </Section>
      )}
    </Stack>
  );
}
