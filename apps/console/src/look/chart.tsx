import { Bar, BarChart, CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';

const COLOURS = ['#e44d23', '#2f8fd6', '#1fa37a', '#9b6be0', '#d99a00'];

export interface ChartProps {
  label: string;
  kind: 'lines' | 'bars';
  series: { name: string; faint?: boolean; points: readonly (readonly [x: number | string, y: number])[] }[];
  /** Lines are cut off here. */
  untilX?: number;
  formatX: (x: number | string) => string;
  formatY: (y: number) => string;
}

/** Loaded only by `LazyChart`, as the library is larger than the rest of the page. */
export default function Chart({ label, kind, series, untilX, formatX, formatY }: ChartProps) {
  const rows = new Map<number | string, Record<string, number | string>>();
  for (const [index, { points }] of series.entries()) {
    for (const [x, y] of points) rows.set(x, { ...rows.get(x), x, [`y${index}`]: y });
  }
  const data = [...rows.values()].toSorted((a, b) => (a.x! < b.x! ? -1 : 1));
  const axis = { tick: { fontSize: 12, fill: 'var(--mantine-color-dimmed)' }, tickLine: false, axisLine: false };
  const Frame = kind === 'lines' ? LineChart : BarChart;

  return (
    <Frame responsive width="100%" height={220} data={data} aria-label={label} margin={{ top: 8, right: 16 }}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        {...axis}
        dataKey="x"
        type={kind === 'lines' ? 'number' : 'category'}
        tickFormatter={formatX}
        minTickGap={24}
        {...(untilX && { domain: [0, untilX], allowDataOverflow: true })}
      />
      <YAxis {...axis} width={60} tickFormatter={formatY} />
      <Tooltip
        cursor={{ fill: 'var(--well)', stroke: 'var(--line)' }}
        contentStyle={{ background: 'var(--card)', borderColor: 'var(--line)', borderRadius: 10, fontSize: 13 }}
        labelFormatter={(x) => formatX(x as number | string)}
        formatter={(y) => formatY(Number(y))}
      />
      {series.length > 1 && <Legend itemSorter={null} iconType="circle" iconSize={8} wrapperStyle={{ fontSize: 13 }} />}
      {series.map(({ name, faint }, index) => {
        const colour = faint ? 'var(--mantine-color-dimmed)' : COLOURS[index % COLOURS.length];
        const shared = { name, dataKey: `y${index}`, isAnimationActive: false };
        return kind === 'lines' ? (
          <Line key={name} {...shared} stroke={colour} strokeWidth={2} dot={false} connectNulls />
        ) : (
          <Bar key={name} {...shared} fill={colour} radius={[6, 6, 0, 0]} maxBarSize={36} />
        );
      })}
    </Frame>
  );
}
