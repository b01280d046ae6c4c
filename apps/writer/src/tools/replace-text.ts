export type Replacement = { kind: 'done'; text: string } | { kind: 'failed'; problem: string };

const SHOWN_PLACES = 5;

const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length;

/** Where the longest run of `wanted`'s first lines stands, indentation aside, and how many lines that run has. */
function nearestMatches(lines: readonly string[], wanted: readonly string[]): { starts: number[]; length: number } {
  let best = { starts: [] as number[], length: 0 };
  for (let start = 0; start < lines.length; start++) {
    let length = 0;
    while (length < wanted.length && lines[start + length]?.trim() === wanted[length]) length++;
    if (length > best.length) best = { starts: [start], length };
    else if (length > 0 && length === best.length) best.starts.push(start);
  }
  return best;
}

function replaceLoosely(text: string, old: string, replacement: string): Replacement {
  const lines = text.split('\n');
  const wanted = old
    .trim()
    .split('\n')
    .map((line) => line.trim());
  const { starts, length } = nearestMatches(lines, wanted);
  const [start] = starts;
  if (start === undefined || old.trim() === '') {
    return {
      kind: 'failed',
      problem: `the old text is not there, not even its first line: ${wanted[0]?.slice(0, 120)}`,
    };
  }
  if (length < wanted.length) {
    const found = lines[start + length]?.trim() ?? '(the end of the file)';
    const problem = `the old text matches from line ${start + 1}, but line ${start + length + 1} differs.\n  you sent: ${wanted[length]}\n  file has: ${found}`;
    return { kind: 'failed', problem };
  }
  if (starts.length > 1) return ambiguous(starts.map((index) => index + 1));
  return { kind: 'done', text: lines.toSpliced(start, length, replacement.replace(/^\n|\n$/g, '')).join('\n') };
}

function ambiguous(lines: readonly number[]): Replacement {
  const places = lines.slice(0, SHOWN_PLACES).join(', ');
  return {
    kind: 'failed',
    problem: `the old text is there more than once (lines ${places}). Add the text around it, or set all.`,
  };
}

/** Exact text first. Failing that, whole lines that differ only in their indentation, if they stand in one place. */
export function replaceText(text: string, old: string, replacement: string, all = false): Replacement {
  const parts = text.split(old);
  if (parts.length === 1) return replaceLoosely(text, old, replacement);
  if (parts.length === 2 || all) return { kind: 'done', text: parts.join(replacement) };
  const lines = parts
    .slice(0, -1)
    .slice(0, SHOWN_PLACES)
    .map((_, index) => lineAt(text, parts.slice(0, index + 1).join(old).length));
  return ambiguous(lines);
}
