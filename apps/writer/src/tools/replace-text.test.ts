import fc from 'fast-check';
import { expect, it } from 'vitest';
import { replaceText } from './replace-text.js';

const SOURCE = 'function a() {\n  const x = 1;\n  return x;\n}\nfunction b() {\n  return x;\n}\n';

it('changes nothing but the old text, whatever the new text holds', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '$&', '$1', '鹅') });
  const property = fc.property(text, text, text, (before, after, added) => {
    expect(replaceText(`${before}<old>${after}`, '<old>', added)).toEqual({
      kind: 'done',
      text: before + added + after,
    });
  });
  fc.assert(property, { seed: 1 });
});

it('names the lines of text that is there twice, and replaces both when told to', () => {
  expect(replaceText(SOURCE, 'return x;', '').problem).toContain('lines 3, 6');
  expect(replaceText(SOURCE, 'return x;', 'return 0;', true).text).toBe(SOURCE.replaceAll('return x;', 'return 0;'));
});

it('forgives indentation', () => {
  expect(replaceText(SOURCE, 'const x = 1;\nreturn x;', '  return 1;').text).toBe(
    SOURCE.replace('const x = 1;\n  return x;', 'return 1;'),
  );
});

it('shows the first line that differs', () => {
  expect(replaceText(SOURCE, 'function a() {\n  const x = 2;', '').problem).toMatch(
    /line 2 differs.\n.*const x = 2;\n.*const x = 1;/,
  );
});

it('does not take blank old text for a blank line', () => {
  expect(replaceText(SOURCE, '\t', 'x').kind).toBe('failed');
});
