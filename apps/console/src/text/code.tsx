import { memo } from 'react';
import styles from './text.module.css';

/** Past this, an element for each line is too slow, and the text is shown without colours or numbers. */
const MARKED_MAX_LINES = 4000;

export const Code = memo(function Code({ text, kind }: { text: string; kind?: 'numbered' | 'patch' }) {
  const lines = text.trimEnd().split(/\r?\n/);
  const marked = lines.length <= MARKED_MAX_LINES ? kind : undefined;
  return (
    <pre
      className={styles.code}
      tabIndex={0}
      data-numbered={marked === 'numbered' || undefined}
      data-patch={marked === 'patch' || undefined}
    >
      {(marked ? lines : [text]).map((line, index) => (
        <span key={index} data-mark={line[0]}>
          {line}
        </span>
      ))}
    </pre>
  );
});
