import { Modal } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { useWords } from '../language/language.js';

/** Open for as long as it is mounted. Mantine returns the focus only from a modal that stays mounted, so this does. */
export function Dialog(props: { title: string; wide?: boolean; onClose: () => void; children: ReactNode }) {
  const words = useWords().common;
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus({ preventScroll: true }), [opener]);
  return (
    <Modal
      opened
      centered
      radius="lg"
      size={props.wide ? 'xl' : 'md'}
      styles={{ title: { lineHeight: 1.3 } }}
      title={<b>{props.title}</b>}
      closeButtonProps={{ 'aria-label': words.close }}
      onClose={props.onClose}
    >
      {props.children}
    </Modal>
  );
}
