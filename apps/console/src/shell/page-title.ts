import { useDocumentTitle } from '@mantine/hooks';

export const usePageTitle = (...parts: (string | undefined)[]) =>
  useDocumentTitle([...parts, 'Ninegate'].filter(Boolean).join(' · '));
