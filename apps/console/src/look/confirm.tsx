import { Button, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useWords } from '../language/language.js';
import { Dialog } from './dialog.js';
import { Failure } from './states.js';

interface Props {
  title: string;
  action: string;
  disabled?: boolean;
  run: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. A failure keeps it open, with the reason. */
export function Confirm({ title, action, disabled, run, onClose, children }: Props) {
  const words = useWords();
  const doing = useMutation({ mutationFn: run, onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          doing.mutate();
        }}
      >
        <Stack>
          {children}
          <Failure error={doing.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {words.common.notNow}
            </Button>
            <Button type="submit" disabled={disabled} loading={doing.isPending}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
