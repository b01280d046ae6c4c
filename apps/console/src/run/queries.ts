import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../session/gateway.js';

const QUEUE_POLL_MS = 2000;

export function useRun(runId: string) {
  const { api } = useGateway();
  return useQuery({
    queryKey: ['run', runId],
    queryFn: () => api.getRun({ runId }),
    refetchInterval: ({ state }) => state.data?.status === 'queued' && QUEUE_POLL_MS,
  });
}
