import { Attachment } from '@ninegate/contracts';
import { z } from 'zod';
import { useDraft } from '../session/gateway.js';

const BriefDraft = z
  .object({
    text: z.string(),
    attachments: z.array(Attachment),
    budgetUsd: z.union([z.number(), z.string()]),
    approveDesign: z.boolean(),
  })
  .catch({ text: '', attachments: [], budgetUsd: '', approveDesign: false });

/** The brief of a new game, or the next change to the game that is named. */
export const useBriefDraft = (gameId?: string) => useDraft(`brief:${gameId ?? 'new'}`, BriefDraft);
