import { shellWord } from './text.js';

/** npm puts the command on PATH only for as long as it runs it. */
const PROGRAM = process.env.npm_command ? 'npx ninegate' : 'ninegate';

let gatewayOption = '';

/** A gateway that was named by an option, and not by a setting, has to be named again. */
export function repeatGateway(url: string): void {
  gatewayOption = ` --gateway ${shellWord(url)}`;
}

/** A line to copy, which works as this command was run. */
export const commandLine = (words: string): string => `${PROGRAM} ${words}${gatewayOption}`;
