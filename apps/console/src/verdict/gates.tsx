import { Text, Tooltip } from '@mantine/core';
import { type CheckStatus, type GateId, L1_GATES, L2_GATES } from '@ninegate/contracts';
import { Check, Minus, X } from 'lucide-react';
import type { CSSProperties } from 'react';
import { useWords } from '../language/language.js';
import styles from './verdict.module.css';

const MARKS = { passed: <Check />, failed: <X />, skipped: <Minus />, untried: null };

export function Gates({ results, busy }: { results: readonly { id: GateId; status: CheckStatus }[]; busy?: boolean }) {
  const words = useWords().verdict;
  const layers = [
    { name: words.l1, ids: L1_GATES },
    { name: words.l2, ids: L2_GATES },
  ];
  return (
    <div className={styles.layers} aria-busy={busy}>
      {layers.map(({ name, ids }) => (
        <div key={name}>
          <Text size="xs" fw={600}>
            {name}
          </Text>
          <ul className={styles.gates} aria-label={name}>
            {ids.map((id, order) => {
              const status = results.find((result) => result.id === id)?.status ?? 'untried';
              const [gate, checks] = words.gates[id];
              return (
                <Tooltip key={id} label={`${checks} · ${words.statuses[status]}`}>
                  <li>
                    <span
                      role="img"
                      aria-label={`${checks}: ${words.statuses[status]}`}
                      className={styles.arch}
                      data-status={status}
                      style={{ '--order': order } as CSSProperties}
                    >
                      {MARKS[status]}
                    </span>
                    {gate}
                  </li>
                </Tooltip>
              );
            })}
          </ul>
        </div>
      ))}
    </div>
  );
}
