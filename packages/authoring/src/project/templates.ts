import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { withAssets } from '../art/add-assets.js';
import { AssetRequest } from '../art/request.js';
import { AuthoringError } from './error.js';
import { toText } from './files.js';
import { installedPath, readFolder } from './installed.js';
import { KIT_PACKAGE, kitFiles } from './kit.js';
import { scaffoldFiles } from './scaffold.js';

const MANIFEST = 'template.yaml';

const TemplateManifest = AssetRequest.pick({ art: true, font: true }).extend({
  description: z.string(),
  title: z.object({ en: z.string(), zh: z.string() }),
});

const TemplateOptions = z.object({
  title: z.string().trim().min(1).max(80).optional(),
  /** With none, the game follows the player's browser. */
  language: z.enum(['en', 'zh']).optional(),
});
export type TemplateOptions = z.infer<typeof TemplateOptions>;

export interface TemplateSummary {
  name: string;
  description: string;
}

const templatePath = (...path: string[]) => installedPath(KIT_PACKAGE, 'templates', ...path);
const templateNames = () =>
  readdirSync(templatePath())
    .filter((name) => existsSync(templatePath(name, MANIFEST)))
    .sort();
const manifestIn = (folder: string) => TemplateManifest.parse(parse(readFileSync(`${folder}/${MANIFEST}`, 'utf8')));

export const listTemplates = (): TemplateSummary[] =>
  templateNames().map((name) => ({ name, description: manifestIn(templatePath(name)).description }));

/** A whole project from a folder laid out as a template is: a manifest, sources and design documents. */
export async function projectFromFolder(
  folder: string,
  options: TemplateOptions = {},
  genre?: string,
): Promise<ProjectFiles> {
  const { data, error } = TemplateOptions.safeParse(options);
  if (error) throw new AuthoringError(z.prettifyError(error));
  const { title, art, font = 'rounded' } = manifestIn(folder);
  const files = new Map([
    ...scaffoldFiles(data.title ?? title, data.language, genre),
    ...readFolder(folder).filter(([path]) => path !== MANIFEST && !path.startsWith(PROJECT_PATHS.kit)),
    ...kitFiles(),
  ]);
  const result = await withAssets(files, { art, font });
  if (result.problems.length > 0) throw new Error(`${folder}/${MANIFEST}: ${result.problems.join('; ')}`);
  return new Map([...result.files].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export async function templateFiles(name: string, options?: TemplateOptions): Promise<ProjectFiles> {
  const names = templateNames();
  if (!names.includes(name)) throw new AuthoringError(`There is no template "${name}". There are: ${names.join(', ')}`);
  return projectFromFolder(templatePath(name), options, name);
}

const GenreField = z.object({ ninegate: z.object({ genre: z.string() }) });

/** The template that a project began as, which is also the name of its genre's skill. */
export function genreOf(files: ProjectFiles): string | undefined {
  try {
    return GenreField.parse(JSON.parse(toText(files.get('package.json')!))).ninegate.genre;
  } catch {
    // A creator may upload any project, with any package.json or none.
    return undefined;
  }
}
