import { Image, UnstyledButton } from '@mantine/core';
import type { Screenshot, VerdictView } from '@ninegate/contracts';
import { useState } from 'react';
import { nameIn, useFormats, useWords } from '../language/language.js';
import { Dialog } from '../look/dialog.js';
import styles from './verdict.module.css';

export function Filmstrip({ verdict, pictures }: VerdictView) {
  const words = useWords().verdict;
  const formats = useFormats();
  const [opened, setOpened] = useState<Screenshot>();
  // A label that comes again is numbered, as in `play-2`.
  const nameOf = ({ label }: Screenshot) => nameIn(words.frames, label.replace(/-\d+$/, ''), label);
  const captionOf = (shot: Screenshot) => `${formats.duration(shot.atMs)} · ${nameOf(shot)}`;
  return (
    <>
      <div className={styles.film}>
        {verdict.screenshots.map((shot, index) => (
          <UnstyledButton key={index} title={captionOf(shot)} onClick={() => setOpened(shot)}>
            <img src={pictures[shot.hash]} alt="" loading="lazy" />
            <span>{nameOf(shot)}</span>
          </UnstyledButton>
        ))}
      </div>
      {opened && (
        <Dialog wide title={captionOf(opened)} onClose={() => setOpened(undefined)}>
          <Image src={pictures[opened.hash]} alt={nameOf(opened)} mah="72dvh" fit="contain" />
        </Dialog>
      )}
    </>
  );
}
