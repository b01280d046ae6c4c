export interface Sample {
  atMs: number;
  count: number;
}

export const rise = (samples: Sample[]) => (samples.at(-1)?.count ?? 0) - (samples[0]?.count ?? 0);
export const spanMs = (samples: Sample[]) => (samples.at(-1)?.atMs ?? 0) - (samples[0]?.atMs ?? 0);

/**
 * Whether the floor of a count rises through all four quarters and is not levelling off. Floors ignore bursts that
 * are cleaned up, and a pool that has filled has a flat last quarter.
 */
export function risesSteadily(samples: Sample[]): boolean {
  if (samples.length < 8) return false;
  const floors = [0, 1, 2, 3].map((quarter) => {
    const part = samples.slice(
      Math.floor((samples.length * quarter) / 4),
      Math.floor((samples.length * (quarter + 1)) / 4),
    );
    return Math.min(...part.map(({ count }) => count));
  });
  floors.push(samples.at(-1)?.count ?? 0);
  const gains = floors.slice(1).map((floor, index) => floor - (floors[index] ?? 0));
  const meanGain = gains.reduce((sum, gain) => sum + gain, 0) / gains.length;
  return meanGain > 0 && gains.every((gain) => gain >= meanGain * 0.25);
}

export const risesAtEveryStep = (samples: Sample[]) =>
  samples.every(({ count }, index) => count > (samples[index - 1]?.count ?? -Infinity));
