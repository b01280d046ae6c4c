import { Button } from '@mantine/core';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { Virtualizer } from 'virtua';
import { useWords } from '../language/language.js';
import { BeatView } from './beat-view.js';
import styles from './feed.module.css';
import type { Beat } from './story.js';

const AT_END_PX = 24;
/** Enough of the shortest rows to fill a tall window. */
const NEWEST_ROWS = 24;

interface Props {
  opening: ReactNode;
  beats: readonly Beat[];
  closing: ReactNode;
  onVerdict: (hash: string) => void;
}

/** Only the rows in view exist. It keeps to the newest until the reader scrolls back or unfolds a row. */
export function Feed({ opening, beats, closing, onVerdict }: Props) {
  const words = useWords().run;
  const scroller = useRef<HTMLDivElement>(null);
  const last = useRef({ top: 0, height: 0 });
  const [following, setFollowing] = useState(true);
  const [atEnd, setAtEnd] = useState(true);
  // Kept here, as a row is thrown away when it leaves the view.
  const [unfolded, setUnfolded] = useState<readonly number[]>([]);

  const toggle = useCallback((place: number) => {
    setFollowing(false);
    setUnfolded((now) => (now.includes(place) ? now.filter((other) => other !== place) : [...now, place]));
  }, []);

  useEffect(() => {
    const box = scroller.current!;
    const resizing = new ResizeObserver(() => {
      if (following) box.scrollTop = box.scrollHeight;
      setAtEnd(isAtEnd(box));
    });
    resizing.observe(box);
    resizing.observe(box.firstElementChild!);
    return () => resizing.disconnect();
  }, [following]);

  function onScroll() {
    const box = scroller.current!;
    const { scrollTop: top, scrollHeight: height } = box;
    // Rows that turn out shorter than was guessed also move the view up, but they change the height as well.
    const wentBack = top < last.current.top && height >= last.current.height;
    last.current = { top, height };
    setAtEnd(isAtEnd(box));
    if (isAtEnd(box) || wentBack) setFollowing(isAtEnd(box));
  }

  const rowAt = (place: number) => {
    const beat = beats[place];
    if (!beat) return place < 0 ? opening : closing;
    return (
      <BeatView beat={beat} place={place} open={unfolded.includes(place)} onToggle={toggle} onVerdict={onVerdict} />
    );
  };

  // The list learns of a jump to the end a frame late, and after a burst of rows that frame would be blank.
  const length = beats.length + 2;
  const newest = Array.from({ length: Math.min(length, NEWEST_ROWS) }, (_, back) => length - 1 - back);

  return (
    <div className={styles.feed}>
      <div
        ref={scroller}
        className={styles.scroller}
        role="region"
        aria-label={words.feed}
        tabIndex={0}
        onScroll={onScroll}
      >
        <Virtualizer data={{ length }} bufferSize={400} keepMounted={following ? newest : undefined}>
          {(_, index) => (
            <div key={index > beats.length ? 'closing' : index} className={styles.row}>
              {rowAt(index - 1)}
            </div>
          )}
        </Virtualizer>
      </div>
      {!following && !atEnd && (
        <Button className={styles.latest} size="xs" leftSection={<ArrowDown />} onClick={() => setFollowing(true)}>
          {words.latest}
        </Button>
      )}
    </div>
  );
}

const isAtEnd = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight < AT_END_PX;
