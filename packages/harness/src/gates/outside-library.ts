import type { ProjectFiles } from '@ninegate/contracts';
import { CannotJudgeError } from '../build/index.js';
import type { Incident } from '../page/protocol.js';

const letters = (text: string) => text.toLowerCase().replaceAll(/[^a-z\d]/g, '');

/** A game whose library comes from the network may be healthy, so the global that it lacks is not held against it. */
export function requireOwnLibraries(incidents: Incident[], bundle: ProjectFiles): void {
  const names = incidents.flatMap(({ message }) => /^ReferenceError: (\w{2,}) is not defined/.exec(message)?.[1] ?? []);
  if (names.length === 0) return;
  const page = new TextDecoder().decode(bundle.get('index.html'));
  for (const [, url = ''] of page.matchAll(/<script[^>]+src="((?:https?:)?\/\/[^"]+)"/g)) {
    const path = letters(URL.parse(url, 'https://a')?.pathname ?? '');
    const name = names.find((each) => each !== 'Phaser' && path.includes(letters(each)));
    if (name)
      throw new CannotJudgeError(
        `The game needs ${name} from ${url}, and is played with no network. Put a copy in the project.`,
      );
  }
}
