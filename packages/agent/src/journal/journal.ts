import type { z } from 'zod';
import { JournalEntry } from './entries.js';
import { type AgentState, applyEntry, foldJournal } from './state.js';

/** Stores the entries after all earlier ones, all or none. What it throws ends the reply. */
export type Commit = (entries: JournalEntry[]) => Promise<void>;

/** A small piece of a caller's own state, kept in the journal. */
export interface Slot<Value> {
  key: string;
  schema: z.ZodType<Value>;
  initial: Value;
  /** Goes back to `initial` with each new message from the caller. */
  perAllowance?: boolean;
}

export function defineSlot<Schema extends z.ZodType>(slot: {
  key: string;
  schema: Schema;
  initial: z.output<Schema>;
  perAllowance?: boolean;
}): Slot<z.output<Schema>> {
  return slot as Slot<z.output<Schema>>;
}

export function readSlot<Value>(state: Readonly<AgentState>, slot: Slot<Value>): Value {
  const stored = state.slots.get(slot.key);
  return stored ? slot.schema.parse(stored.value) : structuredClone(slot.initial);
}

/** Entries take effect when recorded, and become durable together at the next flush. */
export class Journal {
  readonly state: AgentState;
  private staged: JournalEntry[] = [];
  /** Once a commit has failed, so does every later one: it would leave a gap. */
  private committed = Promise.resolve();

  constructor(
    saved: readonly unknown[],
    private readonly commit: Commit,
  ) {
    this.state = foldJournal(saved.map((entry) => JournalEntry.parse(entry)));
  }

  record(entry: JournalEntry): void {
    // The live state is built from the stored form, so that a resumed agent cannot differ from this one.
    const stored = JournalEntry.parse(JSON.parse(JSON.stringify(entry)));
    applyEntry(this.state, stored);
    if (stored.type === 'slot')
      this.staged = this.staged.filter((old) => old.type !== 'slot' || old.key !== stored.key);
    if (stored.type === 'tasks') this.staged = this.staged.filter((old) => old.type !== 'tasks');
    this.staged.push(stored);
  }

  flush(): Promise<void> {
    const entries = this.staged.splice(0);
    if (entries.length > 0) this.committed = this.committed.then(() => this.commit(entries));
    return this.committed;
  }
}
