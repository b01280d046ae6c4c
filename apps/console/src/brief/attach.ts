import { API_LIMITS, BRIEF_MAX_ATTACHMENTS } from '@ninegate/contracts';
import { useMutation } from '@tanstack/react-query';
import type { Words } from '../language/en.js';
import { adviceFor } from '../look/states.js';
import { useGateway } from '../session/gateway.js';
import { useBriefDraft } from './draft.js';

interface Refusal {
  name?: string;
  why: (words: Words) => string;
}

/** Uploads files into a draft. One that is refused holds up none of the others; the mutation's data says why. */
export function useAttach(gameId?: string) {
  const { api } = useGateway();
  const [draft, update] = useBriefDraft(gameId);

  async function attach(file: File): Promise<Refusal['why'] | undefined> {
    if (file.size > API_LIMITS.attachmentBytes)
      return ({ brief }) => brief.tooLarge(API_LIMITS.attachmentBytes / 2 ** 20);
    try {
      const added = await api.uploadAttachment({ name: file.name, body: new Uint8Array(await file.arrayBuffer()) });
      update((now) => ({ ...now, attachments: [...now.attachments.filter(({ hash }) => hash !== added.hash), added] }));
      return undefined;
    } catch (error) {
      // A dropped folder arrives as a file that cannot be read.
      if (error instanceof DOMException) return ({ failures }) => failures.byCode['file-kind'];
      return (words) => adviceFor(error, words);
    }
  }

  return useMutation({
    async mutationFn(files: File[]): Promise<Refusal[]> {
      if (files.length + draft.attachments.length > BRIEF_MAX_ATTACHMENTS) {
        return [{ why: ({ brief }) => brief.tooMany(BRIEF_MAX_ATTACHMENTS) }];
      }
      const refusals: Refusal[] = [];
      for (const file of files) {
        const why = await attach(file);
        if (why) refusals.push({ name: file.name, why });
      }
      return refusals;
    },
  });
}
