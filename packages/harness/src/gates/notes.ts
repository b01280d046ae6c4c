import type { GameServer } from '../browser/game-server.js';
import type { Incident } from '../page/protocol.js';

/** What is worth knowing and is no fault. */
export function playNotes(incidents: Incident[], { blocked, missing }: GameServer): string[] {
  const isReported = (path: string) => incidents.some(({ subject }) => subject?.includes(path));
  return [
    ...new Set(incidents.filter(({ code }) => code === 'note').map(({ message }) => message)),
    ...[...blocked].sort().map((host) => `A request to ${host} was blocked, as games are played with no network.`),
    ...[...missing]
      .sort()
      .flatMap((path) => (isReported(path) ? [] : `The page asked for ${path}, which the project does not have.`)),
  ];
}
