import { Group, Image, Stack, Text } from '@mantine/core';
import type { VerdictView } from '@ninegate/contracts';
import { headlineOf } from '../language/findings.js';
import { useLanguage, useWords } from '../language/language.js';

export function Findings({ verdict, pictures }: VerdictView) {
  const { gates, fails } = useWords().verdict;
  const [language] = useLanguage();
  return verdict.gates.flatMap(({ id, findings }) =>
    findings.map(({ code, message, hint, file, line, screenshot }, index) => (
      <Group key={`${id}-${index}`} p="sm" bdrs="md" bg="var(--bad-wash)" wrap="nowrap" align="start">
        <Stack gap={2} flex={1} miw={0}>
          <Text size="sm" fw={700}>
            <Text span inherit c="var(--bad)">
              {gates[id][0]}
            </Text>
            {` · ${headlineOf(code, language) ?? fails(gates[id][1])}`}
          </Text>
          <Text size="xs" lang="en" style={{ whiteSpace: 'pre-wrap' }}>
            {message}
          </Text>
          <Text size="xs" c="dimmed" lang="en">
            {[file && `${file}${line ? `:${line}` : ''}`, hint].filter(Boolean).join(' · ')}
          </Text>
        </Stack>
        {screenshot && <Image src={pictures[screenshot]} alt="" h={110} w="auto" maw="35%" fit="contain" radius="sm" />}
      </Group>
    )),
  );
}
