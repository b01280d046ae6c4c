import { Group, Image, Stack, Text } from '@mantine/core';
import type { VerdictView } from '@ninegate/contracts';
import { useWords } from '../language/language.js';

export function Findings({ verdict, pictures }: VerdictView) {
  const { gates } = useWords().verdict;
  return verdict.gates.flatMap(({ id, findings }) =>
    findings.map(({ message, hint, file, line, screenshot }, index) => (
      <Group key={`${id}-${index}`} p="sm" bdrs="md" bg="var(--bad-wash)" wrap="nowrap" align="start">
        <Stack gap={2} flex={1} miw={0}>
          <Text size="xs" fw={700} c="var(--bad)">
            {gates[id][0]}
            {file && ` · ${file}${line ? `:${line}` : ''}`}
          </Text>
          <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
            {message}
          </Text>
          {hint && (
            <Text size="xs" c="dimmed">
              {hint}
            </Text>
          )}
        </Stack>
        {screenshot && <Image src={pictures[screenshot]} alt="" h={110} w="auto" maw="35%" fit="contain" radius="sm" />}
      </Group>
    )),
  );
}
