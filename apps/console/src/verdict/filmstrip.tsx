import { Image, UnstyledButton } from '@mantine/core';
import type { Screenshot, VerdictView } from '@ninegate/contracts';
import { useState } from 'react';
import { useFormats } from '../language/language.js';
import { Dialog } from '../look/dialog.js';
import styles from './verdict.module.css';

export function Filmstrip({ verdict, pictures }: VerdictView) {
  const formats = useFormats();
  const [opened, setOpened] = useState<Screenshot>();
  const captionOf = ({ label, atMs }: Screenshot) => `${formats.duration(atMs)} · ${label}`;
  return (
    <>
      <div className={styles.film}>
        {verdict.screenshots.map((shot, index) => (
          <UnstyledButton key={index} title={captionOf(shot)} onClick={() => setOpened(shot)}>
            <img src={pictures[shot.hash]} alt="" loading="lazy" />
            <span>{shot.label}</span>
          </UnstyledButton>
        ))}
      </div>
      {opened && (
        <Dialog wide title={captionOf(opened)} onClose={() => setOpened(undefined)}>
          <Image src={pictures[opened.hash]} alt={opened.label} mah="72dvh" fit="contain" />
        </Dialog>
      )}
    </>
  );
}
