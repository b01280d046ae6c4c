import { createGatewayClient, GatewayError } from '@ninegate/client';
import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useWords } from '../language/language.js';
import { Loaded } from '../look/states.js';
import { type Credentials, useCredentials } from './credentials.js';
import { GatewayContext } from './gateway.js';
import { SignIn } from './sign-in.js';

const isRefusal = (error: unknown): error is GatewayError => error instanceof GatewayError && error.status < 500;

// A gateway on this machine answers even when the browser believes that it is offline.
const newCache = () =>
  new QueryClient({
    defaultOptions: {
      queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && !isRefusal(error) },
      mutations: { networkMode: 'always' },
    },
  });

function Admitted({ credentials, children }: { credentials: Credentials; children: ReactNode }) {
  const [api] = useState(() => createGatewayClient({ baseUrl: location.origin, ...credentials }));
  const me = useQuery({ queryKey: ['me'], queryFn: () => api.whoAmI() });
  const gateway = useMemo(() => me.data && { api, me: me.data }, [api, me.data]);
  if (isRefusal(me.error) && me.error.status !== 429) return <SignIn refused />;
  return <Loaded query={me}>{() => <GatewayContext value={gateway}>{children}</GatewayContext>}</Loaded>;
}

function OwnCache({ children }: { children: ReactNode }) {
  const [cache] = useState(newCache);
  return <QueryClientProvider client={cache}>{children}</QueryClientProvider>;
}

export function Session({ children }: { children: ReactNode }) {
  const credentials = useCredentials();
  const { locale } = useWords();
  useEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);

  if (!credentials) return <SignIn />;
  return (
    <OwnCache key={JSON.stringify(credentials)}>
      <Admitted credentials={credentials}>{children}</Admitted>
    </OwnCache>
  );
}
