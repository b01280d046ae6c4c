interface Tunable {
  value: number;
  description: string;
  min?: number;
  max?: number;
}

/** The numbers of `tunables.json`, by name. */
export function tunables<File extends Record<string, Tunable>>(file: File): { readonly [Name in keyof File]: number } {
  const entries = Object.entries(file).map(([name, { value, min = -Infinity, max = Infinity }]) => {
    if (!Number.isFinite(value) || value < min || value > max) {
      throw new Error(`tunables.json: "${name}" is ${value}, which is not a number from ${min} to ${max}.`);
    }
    return [name, value];
  });
  return Object.fromEntries(entries);
}
