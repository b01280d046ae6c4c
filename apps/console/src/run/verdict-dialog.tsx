import { Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useWords } from '../language/language.js';
import { Dialog } from '../look/dialog.js';
import { Loaded } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { Requirements } from '../verdict/requirements.js';
import { VerdictReport } from '../verdict/verdict-report.js';

export function VerdictDialog({ runId, hash, onClose }: { runId: string; hash: string; onClose: () => void }) {
  const words = useWords();
  const { api } = useGateway();
  const query = useQuery({
    queryKey: ['run-verdict', runId, hash],
    queryFn: () => api.getRunVerdict({ runId, hash }),
    staleTime: Infinity,
  });
  return (
    <Dialog wide title={words.run.report} onClose={onClose}>
      <Loaded query={query}>
        {(view) => (
          <Stack>
            <VerdictReport {...view} />
            {view.verdict.mode === 'full' && <Requirements results={view.verdict.requirements} />}
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}
