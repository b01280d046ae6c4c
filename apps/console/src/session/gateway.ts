import type { GatewayClient } from '@ninegate/client';
import { useInfiniteQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import type { z } from 'zod';
import { useStored } from './stored.js';

interface Gateway {
  api: GatewayClient;
  me: Awaited<ReturnType<GatewayClient['whoAmI']>>;
}

export const GatewayContext = createContext<Gateway | undefined>(undefined);

export const useGateway = (): Gateway => use(GatewayContext)!;

/** Unsent work, kept apart for each user of this browser. */
export function useDraft<Value>(name: string, schema: z.ZodCatch<z.ZodType<Value>>) {
  const { me } = useGateway();
  return useStored(`draft:${me.tenantId}:${me.userId}:${name}`, schema);
}

/** A listing that the API gives a page at a time, as one growing list. */
export function usePages<Cursor, Item>(
  queryKey: unknown[],
  load: (after: Cursor | undefined) => Promise<{ items: Item[]; next: Cursor | null }>,
  refetchInterval?: number,
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => load(pageParam as Cursor | undefined),
    initialPageParam: undefined as Cursor | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    refetchInterval,
  });
}
