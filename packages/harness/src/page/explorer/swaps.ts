export type Cell = [column: number, row: number];

const STEPS: Cell[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** The neighbours whose exchange puts three of a look in a line. Cells are named `column,row`. */
export function findSwaps(looks: Map<string, string>): [from: string, to: string][] {
  return [...looks].flatMap(([from, look]) => {
    const [column = 0, row = 0] = from.split(',').map(Number);
    return STEPS.flatMap(([across, down]): [string, string][] => {
      const [x, y] = [column + across, row + down];
      const isLike = (cell: Cell) => cell.join() !== from && looks.get(cell.join()) === look;
      const run = (dx: number, dy: number) =>
        isLike([x + dx, y + dy]) ? 1 + Number(isLike([x + dx * 2, y + dy * 2])) : 0;
      const makesLine = run(1, 0) + run(-1, 0) >= 2 || run(0, 1) + run(0, -1) >= 2;
      return makesLine && looks.has(`${x},${y}`) && !isLike([x, y]) ? [[from, `${x},${y}`]] : [];
    });
  });
}
