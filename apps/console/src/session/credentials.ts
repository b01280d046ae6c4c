import { z } from 'zod';
import { store, useStored } from './stored.js';

/** Anything else could not be sent in a header. */
export const ApiKey = z
  .string()
  .trim()
  .regex(/^[!-~]+$/);

const Credentials = z.object({ apiKey: ApiKey, userId: z.string().optional() });
export type Credentials = z.infer<typeof Credentials>;
const Saved = Credentials.nullable().catch(null);

export const useCredentials = () => useStored('credentials', Saved)[0];
export const signIn = (credentials: Credentials) => store('credentials', Saved.parse(credentials));
export const signOut = () => store('credentials', undefined);

function takeKeyFromAddress(): void {
  const fragment = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B'));
  const apiKey = fragment.get('key');
  if (apiKey === null) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  signIn({ apiKey, userId: fragment.get('user') || undefined });
}

/** A link that is pasted into an open tab changes only the fragment, and loads no page. */
export function watchAddressForKey(): void {
  takeKeyFromAddress();
  addEventListener('hashchange', takeKeyFromAddress);
}
