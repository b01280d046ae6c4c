import { rmSync } from 'node:fs';
import { mkdtemp, symlink, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

const googleFont = (name: string, family: string, ...weights: string[]) =>
  weights.map((weight) => `@expo-google-fonts/${name}/${weight}/${family}_${weight}.ttf`);

/** The first three have the metrics of Arial, Times and Courier, which is what most games ask for. */
const FILES = [
  ...googleFont('arimo', 'Arimo', '400Regular', '700Bold'),
  ...googleFont('tinos', 'Tinos', '400Regular', '700Bold'),
  ...googleFont('cousine', 'Cousine', '400Regular', '700Bold'),
  ...googleFont('noto-sans-sc', 'NotoSansSC', '400Regular'),
  ...googleFont('noto-color-emoji', 'NotoColorEmoji', '400Regular'),
  'dejavu-fonts-ttf/ttf/DejaVuSans.ttf',
];

const STAND_INS = {
  Arimo: ['sans-serif', 'sans', 'system-ui', 'Arial', 'Helvetica'],
  Tinos: ['serif', 'Times', 'Times New Roman'],
  Cousine: ['monospace', 'Courier', 'Courier New'],
};

const aliases = Object.entries(STAND_INS).flatMap(([font, names]) =>
  names.map(
    (name) => `<alias binding="same"><family>${name}</family><prefer><family>${font}</family></prefer></alias>`,
  ),
);

const configFor = (folder: string) => `<?xml version="1.0"?>
<fontconfig>
  <dir>${folder}</dir>
  <cachedir>${folder}/cache</cachedir>
  ${aliases.join('\n  ')}
  <match><edit name="family" mode="append_last"><string>Arimo</string><string>Noto Sans SC</string></edit></match>
</fontconfig>
`;

export interface PinnedFonts {
  configFile: string;
  remove(): void;
}

/** Gives the browser these fonts and no others, so that text has the same size and pixels on every Linux machine. */
export async function pinFonts(): Promise<PinnedFonts> {
  const require = createRequire(import.meta.url);
  const folder = await mkdtemp(join(tmpdir(), 'ninegate-fonts-'));
  const configFile = join(folder, 'fonts.conf');
  await writeFile(configFile, configFor(folder.replaceAll('&', '&amp;').replaceAll('<', '&lt;')));
  await Promise.all(FILES.map((file) => symlink(require.resolve(file), join(folder, basename(file)))));
  return { configFile, remove: () => rmSync(folder, { recursive: true, force: true }) };
}
