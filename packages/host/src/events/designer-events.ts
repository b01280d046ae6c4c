import { type JournalEntry, textOf } from '@ninegate/agent';
import type { CustomEventValue } from '@ninegate/contracts';
import type { EventDraft } from '@ninegate/runs';

/** The welcome and the envelopes are for the designer. A creator reads what it was asked. */
const withoutFraming = (text: string) =>
  text.match(/(?<=^<team-message [^>\n]*>\n)[^]*?(?=\n<\/team-message>)/gm)?.join('\n\n') ?? text;

function activityOf(entry: JournalEntry): Omit<CustomEventValue<'designer'>, 'name'> | undefined {
  if (entry.type === 'message') return { state: 'working', text: withoutFraming(textOf(entry.content)) };
  if (entry.type === 'ended') return { state: 'reported', text: typeof entry.value === 'string' ? entry.value : '' };
  if (entry.type === 'stopped') return { state: 'failed', text: entry.detail };
  return undefined;
}

/** Designers work at once, so they stay out of the reply's blocks and appear as `designer` events. */
export function designerEvents(name: string, entry: JournalEntry): EventDraft[] {
  const activity = activityOf(entry);
  return activity
    ? [{ type: 'CUSTOM', name: 'designer', value: { name, ...activity }, metadata: { agent: name } }]
    : [];
}
