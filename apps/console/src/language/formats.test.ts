import { expect, it } from 'vitest';
import { formatsFor } from './formats.js';

it.each(['en', 'zh-CN'])('tells apart two amounts that differ by one quota, in %s', (locale) => {
  const amounts = [6050, 6051, 750_000, 750_001].map((quota) => quota / 500_000);
  expect(amounts.map(formatsFor(locale).exactUsd)).toEqual(['$0.0121', '$0.012102', '$1.50', '$1.500002']);
});
