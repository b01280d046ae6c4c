import type { Screenshot } from '@ninegate/contracts';
import type { Tasks } from '../page/tasks.js';

export interface PlayOptions {
  /** Names the play in findings: "scenario merge-two". */
  label: string;
  seed: number;
  /** How long after every other play's start this one begins, by the date that the game sees. */
  laterMs?: number;
  /** In a portrait window and by touch, whatever the game is made for. */
  isPhone?: boolean;
  /** What local storage holds as the page loads. */
  storage?: Record<string, string>;
}

export type TaskName = keyof Tasks;
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

/** A booted game, whose time moves only inside a call. Opening another ends it. */
export interface Session {
  /** Runs one of the page runtime's tasks. */
  call<Name extends TaskName>(name: Name, ...argument: Parameters<Tasks[Name]>): Promise<TaskResult<Name>>;
  /** Loads the page again, as a player would: its storage stays and the date moves on. */
  reload(awayMs?: number): Promise<void>;
  storage(): Promise<Record<string, string>>;
  /** Plays one frame, and keeps a picture of it. */
  screenshot(label: string): Promise<Screenshot>;
  close(): Promise<void>;
}

export type OpenPlay = (options: PlayOptions) => Promise<Session>;

/** The game did not boot, crashed, hung or reloaded itself. Any fault has been recorded for the L1 gates. */
export class PlayEnded extends Error {
  override readonly name = 'PlayEnded';
}
