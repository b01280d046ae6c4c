import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { relativeCss } from './page.js';
import { decode } from './project.js';
import { isBundlerConfig } from './settings.js';

const NEVER_PUBLISHED =
  /(^|\/)(\.|node_modules\/)|\.([cm]?tsx?|md|map|lock|sh)$|^(package(-lock)?|[jt]sconfig.*)\.json$|^pnpm-lock|^[^/]+\.config\./;

/** Published only where the game's code names the file. */
const PRIVATE_FOLDERS = [PROJECT_PATHS.design, PROJECT_PATHS.skills, PROJECT_PATHS.uploads];

/** Where a project file lies in the bundle: the page's folder and `public/` both become its top. */
export function publishedPath(path: string, pageFolder: string): string {
  const top = [pageFolder, 'public'].find((folder) => path.startsWith(`${folder}/`));
  return top ? path.slice(top.length + 1) : path;
}

/**
 * The files that the game may ask for by address. What the bundler took in is left out, unless the
 * bundled code still names it.
 */
export function staticFiles(
  files: ProjectFiles,
  pageFolder: string,
  bundled: ReadonlySet<string>,
  code: string,
): Map<string, Uint8Array> {
  const published = new Map<string, Uint8Array>();
  for (const [path, bytes] of files) {
    const isPublic = path.startsWith('public/');
    const isPrivate = PRIVATE_FOLDERS.some((folder) => path.startsWith(folder));
    if (NEVER_PUBLISHED.test(path) || isBundlerConfig(path)) continue;
    if ((isPrivate || (bundled.has(path) && !isPublic)) && !code.includes(path.slice(path.lastIndexOf('/') + 1))) {
      continue;
    }
    const to = publishedPath(path, pageFolder);
    if (published.has(to) && !isPublic) continue;
    published.set(to, to.endsWith('.css') ? Buffer.from(relativeCss(decode(bytes), to)) : bytes);
    // Parcel and webpack projects copy `static/` to the top; others address it by name.
    if (path.startsWith('static/') && !code.includes('static/')) {
      published.set(path.slice('static/'.length), bytes);
    }
  }
  return published;
}
