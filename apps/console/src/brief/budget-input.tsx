import { NumberInput } from '@mantine/core';
import { RunOptions } from '@ninegate/contracts';
import { useWords } from '../language/language.js';

export const budgetOf = (typed: number | string) =>
  RunOptions.shape.budgetUsd.safeParse(typed === '' ? undefined : Number(typed));

export function BudgetInput(props: { value: number | string; onChange: (value: number | string) => void }) {
  const words = useWords().brief;
  return (
    <NumberInput
      {...props}
      w={132}
      radius="xl"
      hideControls
      allowNegative={false}
      allowedDecimalSeparators={['.']}
      leftSection="$"
      aria-label={words.budget}
      placeholder={words.budgetShort}
      error={!budgetOf(props.value).success && words.badBudget}
    />
  );
}
