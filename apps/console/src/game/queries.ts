import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { useGateway, usePages } from '../session/gateway.js';
import { isBusy } from './busy.js';

const BUSY_POLL_MS = 4000;

/** One version of one game. */
export interface At {
  gameId: string;
  version: number;
}

export function useGame(gameId: string) {
  const { api } = useGateway();
  return useQuery({
    queryKey: ['game', gameId],
    queryFn: () => api.getGame({ gameId }),
    refetchInterval: ({ state }) => state.data !== undefined && isBusy(state.data) && BUSY_POLL_MS,
  });
}

/** Everything under `game` can change; what is under `version` never does. */
export function useRefreshGame(gameId: string) {
  const cache = useQueryClient();
  return () => cache.invalidateQueries({ queryKey: ['game', gameId] });
}

export function useVersions(gameId: string, lastVersion: number) {
  const { api } = useGateway();
  return usePages(['game', gameId, 'versions', lastVersion], (after?: number) =>
    api.listVersions({ gameId, after }).then(({ versions: items, next }) => ({ items, next })),
  );
}

function useOfVersion<Data>(key: unknown[], queryFn: () => Promise<Data>) {
  return useQuery({ queryKey: ['version', ...key], queryFn, staleTime: Infinity });
}

/** The version before stays on show while the next loads, so that the screen keeps its state. */
export function useVersion(at: At) {
  const { api } = useGateway();
  const queryFn = () => api.getVersion(at);
  return useQuery({ queryKey: ['version', at], queryFn, staleTime: Infinity, placeholderData: keepPreviousData });
}

export function useVerdict(at: At) {
  const { api } = useGateway();
  return useOfVersion([at, 'verdict'], () => api.getVerdict(at));
}

export function useFile(at: At, path: string) {
  const { api } = useGateway();
  return useOfVersion([at, 'file', path], () => api.getFile({ ...at, path }));
}

export function useDifferences(gameId: string, from: number, to: number) {
  const { api } = useGateway();
  return useOfVersion([gameId, 'diff', from, to], () => api.diffVersions({ gameId, from, to }));
}
