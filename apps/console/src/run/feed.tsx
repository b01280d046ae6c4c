import { Button } from '@mantine/core';
import { ArrowDown } from 'lucide-react';
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useWords } from '../language/language.js';
import styles from './feed.module.css';

const AT_END_PX = 24;

const isAtEnd = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight < AT_END_PX;

/**
 * Keeps to the newest row until the reader scrolls back or unfolds one. Every row is in the page, as a run has at most
 * a few thousand: scrolling then builds nothing and is never blank, and the browser's own search finds everything.
 */
export function Feed({ children }: { children: ReactNode }) {
  const words = useWords().run;
  const scroller = useRef<HTMLDivElement>(null);
  const end = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const [atEnd, setAtEnd] = useState(true);

  useEffect(() => {
    const box = scroller.current!;
    const resizing = new ResizeObserver(() => {
      if (following.current) box.scrollTop = box.scrollHeight;
      lastTop.current = box.scrollTop;
      setAtEnd(isAtEnd(box));
    });
    resizing.observe(box);
    resizing.observe(box.firstElementChild!);
    return () => resizing.disconnect();
  }, []);

  function onScroll() {
    const box = scroller.current!;
    // Rows may have come since the move that this event tells of, so being short of the end is no sign of leaving it.
    if (isAtEnd(box) || box.scrollTop < lastTop.current) following.current = isAtEnd(box);
    lastTop.current = box.scrollTop;
    setAtEnd(following.current || isAtEnd(box));
  }

  function onClick({ target }: MouseEvent) {
    if ((target as Element).closest('[aria-expanded]')) following.current = false;
  }

  function toLatest() {
    following.current = true;
    scroller.current!.scrollTop = scroller.current!.scrollHeight;
    end.current!.focus();
  }

  return (
    <div className={styles.feed}>
      <button type="button" className="skip" onClick={toLatest}>
        {words.skipFeed}
      </button>
      <div
        ref={scroller}
        className={styles.scroller}
        role="region"
        aria-label={words.feed}
        tabIndex={0}
        onScroll={onScroll}
        onClickCapture={onClick}
      >
        <div className={styles.rows}>
          {children}
          <div ref={end} tabIndex={-1} />
        </div>
      </div>
      {!atEnd && (
        <Button className={styles.latest} size="xs" leftSection={<ArrowDown />} onClick={toLatest}>
          {words.latest}
        </Button>
      )}
    </div>
  );
}
