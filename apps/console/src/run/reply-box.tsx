import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { Answer, type Question } from '@ninegate/contracts';
import { useMutation } from '@tanstack/react-query';
import { z } from 'zod';
import { submitOnModEnter } from '../brief/submit-keys.js';
import { useWords } from '../language/language.js';
import { Failure } from '../look/states.js';
import { useDraft, useGateway } from '../session/gateway.js';

const Typed = z.string().catch('');
const MAX_CHARS = Answer.shape.text.unwrap().maxLength!;

interface Props {
  runId: string;
  question: Question | undefined;
  onMessage: (text: string) => void;
}

/** Answers the question that the run waits on, or else sends it a message. */
export function ReplyBox({ runId, question, onMessage }: Props) {
  const words = useWords();
  const { api } = useGateway();
  const [typed, setTyped] = useDraft(`reply:${runId}`, Typed);
  const text = typed.trim();

  const reply = useMutation({
    async mutationFn(answer: Answer) {
      if (question) await api.answerRun({ runId, body: { ...answer, toolCallId: question.toolCallId } });
      else await api.messageRun({ runId, body: answer }).then(() => onMessage(answer.text));
      setTyped((now) => (now.trim() === answer.text ? undefined : now));
    },
  });

  const tooLong = text.length > MAX_CHARS;
  const disabled = tooLong || reply.isPending;
  const label = words.run.replyLabels[question?.kind ?? 'message'];

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (text && !disabled) reply.mutate({ text, approved: question?.kind === 'approval' ? false : undefined });
      }}
    >
      <Stack gap="xs" p="sm" bg={question && 'var(--gold-wash)'} style={{ borderTop: '1.5px solid var(--line)' }}>
        {question && (
          <Text size="sm" fw={700}>
            {words.run.waitsFor[question.kind]}
          </Text>
        )}
        {question?.kind === 'question' && (
          <Group gap="xs">
            {[...question.choices, ''].map((choice, index) => (
              <Button
                key={index}
                variant={choice ? 'filled' : 'default'}
                h="auto"
                py={9}
                styles={{ label: { whiteSpace: 'normal', lineHeight: 1.2 } }}
                disabled={reply.isPending}
                onClick={() => reply.mutate({ text: choice })}
              >
                {choice || words.run.youDecide}
              </Button>
            ))}
          </Group>
        )}
        <Failure error={reply.error} />
        <Group gap="xs" align="end" justify="end">
          <Textarea
            flex={question?.kind === 'approval' ? '1 1 100%' : 1}
            autosize
            maxRows={5}
            radius="lg"
            aria-label={label}
            placeholder={label}
            value={typed}
            error={tooLong && words.brief.tooLong(MAX_CHARS)}
            onChange={({ target }) => setTyped(() => target.value)}
            onKeyDown={submitOnModEnter}
          />
          <Button type="submit" variant="default" disabled={!text || disabled}>
            {question?.kind === 'approval' ? words.run.decline : words.run.send}
          </Button>
          {question?.kind === 'approval' && (
            <Button disabled={disabled} onClick={() => reply.mutate({ text, approved: true })}>
              {words.run.approve}
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}
