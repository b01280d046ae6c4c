import { z } from 'zod';

/** Games, runs, sessions and agents: 32 hex characters, as the Agent Service wire format has them. */
export const Id = z.string().regex(/^[0-9a-f]{32}$/, 'expected 32 hex characters');

export const newId = (): string => crypto.randomUUID().replaceAll('-', '');

/** The SHA-256 of a blob's bytes, which is also its address. */
export const Hash = z.string().regex(/^[0-9a-f]{64}$/, 'expected a SHA-256 in hex');

export const Json = z.json();
export type Json = z.infer<typeof Json>;

/** A tenant is a platform; a user is one of its creators. */
export const Owner = z.object({ tenantId: z.string().min(1).max(64), userId: z.string().min(1).max(128) });
export type Owner = z.infer<typeof Owner>;
