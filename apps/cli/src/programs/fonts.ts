import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Env } from '../settings.js';
import { runTool } from '../tethered.js';
import { fromDebian } from './debian.js';
import type { Source, Wanted } from './sources.js';

/** One character stands for each kind of text that games draw with the system's fonts. */
const SAMPLES = { Latin: 'g', Chinese: '鹅', emoji: '🦢' };
const PACKAGES: [string, ...string[]] = ['fonts-noto-color-emoji', 'fonts-wqy-microhei', 'fonts-liberation'];

const FONT_CONFIG = `<?xml version="1.0"?>
<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
`;

const packages = fromDebian(PACKAGES, 'fonts.conf');
const withConfig: Source = {
  ...packages,
  async install(installer, folder, env) {
    await packages.install(installer, folder, env);
    await writeFile(path.join(folder, 'fonts.conf'), FONT_CONFIG);
  },
};

/** Its program is a fontconfig file that adds the fonts to the system's. */
export const FONTS: Wanted = {
  title: 'fonts for Chinese and emoji',
  sources: [withConfig],
  byHand: { debian: ['fontconfig', ...PACKAGES].join(' '), homebrew: 'font-noto-sans-sc' },
};

/** The kinds of text that the system's own fonts cannot draw. macOS ships all of them. */
export async function missingFonts(env: Env): Promise<string[]> {
  if (process.platform !== 'linux') return [];
  const missing = Object.entries(SAMPLES).map(async ([kind, sample]) => {
    const pattern = `:charset=${sample.codePointAt(0)!.toString(16)}`;
    return runTool('fc-list', ['--quiet', pattern], env).then(
      () => [],
      () => [kind],
    );
  });
  return (await Promise.all(missing)).flat();
}
