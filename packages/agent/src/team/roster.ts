import { z } from 'zod';
import { defineSlot } from '../journal/journal.js';

const Member = z.object({
  name: z.string(),
  role: z.string(),
  description: z.string(),
  /** Messages not yet handed over. Only the leader's wake the member; a peer's wait for the leader's next. */
  mail: z.array(z.object({ from: z.string(), content: z.string() })),
  /** How many times it has reported, which numbers its next message. */
  reports: z.int(),
});
export type Member = z.infer<typeof Member>;

const Roster = z.object({ name: z.string(), description: z.string(), members: z.array(Member) });
export type Roster = z.infer<typeof Roster>;

/** The team, in its leader's journal. Members are in creation order. */
export const rosterSlot = defineSlot({ key: 'team', schema: Roster.nullable(), initial: null });

/** The text cannot close its own envelope and go on in another's name. */
export function envelope(from: string, content: string): string {
  return `<team-message from="${from}">\n${content.replaceAll(/<(\/?team-message)/gi, '&lt;$1')}\n</team-message>`;
}
