import { messageOf } from '../failure.js';

export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  detail: string;
  /** How to mend it. */
  fix?: string;
}

export type Finding = Omit<Check, 'name'>;

export const ok = (detail: string): Finding => ({ status: 'ok', detail });
export const skipped = (detail: string): Finding => ({ status: 'skipped', detail });

/** `fix` is the advice for when `look` throws. */
export async function check(name: string, fix: string, look: () => Promise<Finding>): Promise<Check> {
  try {
    return { name, ...(await look()) };
  } catch (error) {
    return { name, status: 'failed', detail: messageOf(error), fix };
  }
}
