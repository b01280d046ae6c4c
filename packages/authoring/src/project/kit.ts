import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { installedPath, readFolder } from './installed.js';

export const KIT_PACKAGE = '@ninegate/game-kit';

/** The kit and the skills that describe it. They move together, and a game never edits them. */
export function kitFiles(): ProjectFiles {
  return new Map([
    ...readFolder(installedPath(KIT_PACKAGE, 'src'), PROJECT_PATHS.kit).filter(([path]) => !path.endsWith('.test.ts')),
    ...readFolder(installedPath(KIT_PACKAGE, 'skills'), PROJECT_PATHS.skills),
  ]);
}

export const isKitPath = (path: string): boolean =>
  path.startsWith(PROJECT_PATHS.kit) || path.startsWith(PROJECT_PATHS.skills);
