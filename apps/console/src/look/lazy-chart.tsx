import { Skeleton } from '@mantine/core';
import { lazy, Suspense } from 'react';
import type { ChartProps } from './chart.js';

const Chart = lazy(() => import('./chart.js'));

export function LazyChart(props: ChartProps) {
  return (
    <Suspense fallback={<Skeleton h={220} />}>
      <Chart {...props} />
    </Suspense>
  );
}
