import { Button, Text } from '@mantine/core';
import { ExternalLink, Maximize, RotateCcw, Smartphone } from 'lucide-react';
import { type CSSProperties, useEffect, useRef, useState } from 'react';
import { useWords } from '../language/language.js';
import { IconButton } from '../look/icon-button.js';
import styles from './stage.module.css';

const SANDBOX = 'allow-scripts allow-pointer-lock allow-orientation-lock allow-modals allow-forms';

/** The player's page needs its own origin to keep saves. It never gets the console's, where the key is. */
const sandboxFor = (url: string) =>
  new URL(url).origin === location.origin ? SANDBOX : `${SANDBOX} allow-same-origin`;

interface Props {
  url: string | undefined;
  caption?: string;
  /** Shown for as long as there is nothing to play. */
  notice?: string;
  busy?: boolean;
}

export function Stage({ url, caption, notice, busy }: Props) {
  const words = useWords().stage;
  const frame = useRef<HTMLIFrameElement>(null);
  const [shown, setShown] = useState(url);
  const [starts, setStarts] = useState(0);
  const [isPhone, setPhone] = useState(false);

  // A new build is not swapped in under someone who is playing.
  useEffect(() => {
    if (document.activeElement !== frame.current) setShown(url);
  }, [url]);

  return (
    <section className={`card ${styles.stage}`} aria-label={words.name}>
      <div className={styles.screen} data-phone={isPhone || undefined}>
        {shown ? (
          <iframe
            key={`${shown} ${starts}`}
            ref={frame}
            title={words.name}
            src={shown}
            sandbox={sandboxFor(shown)}
            allow="autoplay; fullscreen; gamepad"
          />
        ) : (
          <div className={styles.notice}>
            <div className={styles.arches} data-busy={busy || undefined}>
              {Array.from({ length: 9 }, (_, order) => (
                <i key={order} style={{ '--order': order } as CSSProperties} />
              ))}
            </div>
            <Text maw={320}>{notice}</Text>
          </div>
        )}
      </div>
      {shown && (
        <div className={styles.controls}>
          {shown === url ? (
            <Text size="sm" fw={600} truncate flex={1}>
              {caption}
            </Text>
          ) : (
            <Button size="compact-sm" mr="auto" onClick={() => setShown(url)}>
              {words.newBuild}
            </Button>
          )}
          <IconButton icon={Smartphone} label={words.phone} pressed={isPhone} onClick={() => setPhone(!isPhone)} />
          <IconButton icon={RotateCcw} label={words.reload} onClick={() => setStarts(starts + 1)} />
          {document.fullscreenEnabled && (
            <IconButton icon={Maximize} label={words.fullScreen} onClick={() => frame.current?.requestFullscreen()} />
          )}
          <IconButton icon={ExternalLink} label={words.newTab} onClick={() => open(shown, '_blank', 'noopener')} />
        </div>
      )}
    </section>
  );
}
