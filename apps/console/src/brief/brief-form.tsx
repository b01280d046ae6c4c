import { Button, Checkbox, FileButton, Group, Pill, Stack, Textarea } from '@mantine/core';
import { BRIEF_MAX_CHARS } from '@ninegate/contracts';
import { Paperclip, Sparkles } from 'lucide-react';
import { useRef } from 'react';
import { useWords } from '../language/language.js';
import { Failure, Problem } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { useAttach } from './attach.js';
import { BudgetInput, budgetOf } from './budget-input.js';
import { useBriefDraft } from './draft.js';
import { useStartRun } from './start-run.js';
import { submitOnModEnter } from './submit-keys.js';

/** Asks for a new game, or for a change to the one that is named. */
export function BriefForm({ gameId }: { gameId?: string }) {
  const allWords = useWords();
  const words = allWords.brief;
  const { me } = useGateway();
  const [draft, update] = useBriefDraft(gameId);
  const edit = (change: Partial<typeof draft>) => update((now) => ({ ...now, ...change }));
  const resetPicker = useRef<() => void>(null);
  const start = useStartRun(() => update(() => undefined));
  const upload = useAttach(gameId);

  function attach(files: File[]) {
    resetPicker.current?.();
    upload.mutate(files);
  }

  const { text, attachments, approveDesign } = draft;
  const budget = budgetOf(draft.budgetUsd);
  const tooLong = text.length > BRIEF_MAX_CHARS;
  const saysSomething = text.trim() !== '' || attachments.length > 0;
  const ready = me.modelConfigured && saysSomething && !tooLong && budget.success && !upload.isPending;

  return (
    <form
      className="card"
      onSubmit={(event) => {
        event.preventDefault();
        if (!ready || start.isPending) return;
        start.mutate({ text, gameId, attachments, options: { budgetUsd: budget.data, approveDesign } });
      }}
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        attach([...event.dataTransfer.files]);
      }}
    >
      <Stack p="md" gap="sm">
        <Textarea
          variant="unstyled"
          size={gameId ? 'md' : 'lg'}
          styles={{ input: { padding: 0, borderRadius: 0 } }}
          autosize
          minRows={gameId ? 2 : 4}
          maxRows={14}
          aria-label={gameId ? words.changeLabel : words.label}
          placeholder={gameId ? words.changePlaceholder : words.placeholder}
          value={text}
          error={tooLong && words.tooLong(BRIEF_MAX_CHARS)}
          onChange={(event) => edit({ text: event.target.value })}
          onKeyDown={submitOnModEnter}
          onPaste={({ clipboardData }) => {
            // Word and Excel put a picture of the copied text beside the text.
            if (clipboardData.files.length > 0 && !clipboardData.getData('text')) attach([...clipboardData.files]);
          }}
        />
        {attachments.length > 0 && (
          <Pill.Group>
            {attachments.map(({ name, hash }) => (
              <Pill
                key={hash}
                size="md"
                withRemoveButton
                removeButtonProps={{ 'aria-label': words.remove(name), 'aria-hidden': false, tabIndex: 0 }}
                onRemove={() => edit({ attachments: attachments.filter((other) => other.hash !== hash) })}
              >
                {name}
              </Pill>
            ))}
          </Pill.Group>
        )}
        {upload.data?.map(({ name, why }, index) => (
          <Problem key={index} title={name ? words.notAttached(name) : why(allWords)}>
            {name && why(allWords)}
          </Problem>
        ))}
        <Failure error={start.error} />
        <Group gap="sm">
          <FileButton multiple resetRef={resetPicker} onChange={attach}>
            {(picker) => (
              <Button {...picker} variant="default" leftSection={<Paperclip />} loading={upload.isPending}>
                {words.attach}
              </Button>
            )}
          </FileButton>
          <BudgetInput value={draft.budgetUsd} onChange={(budgetUsd) => edit({ budgetUsd })} />
          <Checkbox
            label={words.approve}
            checked={approveDesign}
            onChange={(event) => edit({ approveDesign: event.target.checked })}
          />
          <Button
            type="submit"
            ml="auto"
            size={gameId ? 'sm' : 'md'}
            leftSection={<Sparkles />}
            disabled={!ready}
            loading={start.isPending}
          >
            {gameId ? words.change : words.make}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
