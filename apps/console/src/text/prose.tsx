import { memo } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import styles from './text.module.css';

/** Past this, parsing would hold up the page. */
const MARKDOWN_MAX_CHARS = 60_000;
const PLUGINS = [remarkGfm];

const INERT: Components = {
  a: ({ children, href }) => (children === href || !href ? children : [children, ` (${href})`]),
  img: ({ alt }) => alt,
};

export const Plain = ({ text }: { text: string }) => <div className={styles.plain}>{text}</div>;

/** A model's Markdown. HTML in it shows as text, and it can neither link anywhere nor load anything. */
export const Prose = memo(function Prose({ text }: { text: string }) {
  return (
    <div className={styles.prose}>
      {text.length > MARKDOWN_MAX_CHARS ? (
        <Plain text={text} />
      ) : (
        <Markdown remarkPlugins={PLUGINS} components={INERT}>
          {text}
        </Markdown>
      )}
    </div>
  );
});
