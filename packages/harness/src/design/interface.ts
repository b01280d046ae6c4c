import { declaresControl, type Finding, type PlaySpec, PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { decode } from '../build/project.js';
import type { Fault } from '../page/spec/fault.js';
import type { survey } from '../page/spec/interface.js';

const NO_PROBE: Finding = {
  code: 'no-probe',
  message: 'The play spec reads the state, but the game has no probe at window.ninegate.',
  hint: 'Start the game through the kit, which provides it.',
};

const isCode = (path: string) => /\.([cm]?[jt]sx?|html|json)$/.test(path) && !path.startsWith(PROJECT_PATHS.design);

export const codeOf = (files: ProjectFiles): string =>
  [...files].flatMap(([path, bytes]) => (isCode(path) ? decode(bytes) : [])).join('\n');

/** Whether the code could give a control this name: it spells the name, or the start of it before a variable. */
function mayName(code: string, declared: string): boolean {
  const name = declared.replace(/\*.*/, '');
  const stems = [...name.matchAll(/[-_:.]/g)].map(({ index }) => name.slice(0, index));
  const spellings = [
    ...[name, ...stems].flatMap((text) => ['"', "'", '`'].map((quote) => quote + text + quote)),
    ...[name, ...stems.map((stem) => name.slice(0, stem.length + 1))].flatMap((text) => [
      `\`${text}$`,
      `'${text}'`,
      `"${text}"`,
    ]),
  ];
  return spellings.some((spelling) => code.includes(spelling));
}

/** Paths that break off at the same place share one finding, which lists what is there once. */
function foldPaths(missing: Fault[]): Finding[] {
  const byPlace = new Map<string, { paths: string[]; fault: Fault }>();
  for (const fault of missing) {
    const [, path = '', place = fault.message] = /^The state has no (".*?"): (.*)$/s.exec(fault.message) ?? [];
    byPlace.set(place, { paths: [...(byPlace.get(place)?.paths ?? []), path], fault });
  }
  return [...byPlace].map(([place, { paths, fault }]) => ({
    code: fault.code,
    message: paths.length > 1 ? `The state has no ${paths.join(', ')}: ${place}` : fault.message,
    hint: fault.hint,
  }));
}

/** The declared paths that the state lacks, and the declared controls that neither the screen nor the code has. */
export function missingInterface(spec: PlaySpec, offered: ReturnType<typeof survey>, files: ProjectFiles): Finding[] {
  const { hasProbe, missing, controls } = offered;
  if (!hasProbe && Object.keys(spec.state).length > 0) return [NO_PROBE];

  const code = codeOf(files).toLowerCase();
  const absent = Object.entries(spec.controls).filter(
    ([declared]) => !controls.some((name) => declaresControl(declared, name)) && !mayName(code, declared.toLowerCase()),
  );
  const findings = foldPaths(missing);
  if (absent.length === 0) return findings;
  const names = absent.map(([name, meaning]) => `"${name}" (${meaning})`).join('; ');
  const hint = 'Give each control the exact name that the play spec declares.';
  return [...findings, { code: 'missing-control', message: `No code names these controls yet: ${names}.`, hint }];
}
