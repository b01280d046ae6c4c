import { Badge } from '@mantine/core';
import type { RunStatus } from '@ninegate/contracts';
import { Film } from 'lucide-react';
import { useWords } from '../language/language.js';

const COLOURS: Record<RunStatus, string> = {
  queued: '#6c6359',
  running: '#1c6fb8',
  waiting: '#ffd04a',
  delivered: '#13795b',
  stopped: '#6c6359',
  failed: '#c22f2f',
};

export function StatusBadge({ status }: { status: RunStatus }) {
  return (
    <Badge size="lg" color={COLOURS[status]} autoContrast flex="none">
      {useWords().run.statuses[status]}
    </Badge>
  );
}

export function RecordingBadge() {
  return (
    <Badge size="lg" color="#6b3fb8" leftSection={<Film />} flex="none">
      {useWords().run.recording}
    </Badge>
  );
}
