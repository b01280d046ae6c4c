import { ActionIcon, Tooltip } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';

export function IconButton(props: { icon: LucideIcon; label: string; pressed?: boolean; onClick: () => unknown }) {
  return (
    <Tooltip label={props.label}>
      <ActionIcon
        variant={props.pressed ? 'light' : 'subtle'}
        color={props.pressed ? undefined : 'gray'}
        size="lg"
        aria-label={props.label}
        aria-pressed={props.pressed}
        onClick={() => void props.onClick()}
      >
        <props.icon />
      </ActionIcon>
    </Tooltip>
  );
}
