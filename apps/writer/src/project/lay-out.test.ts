import { parsePlaySpec, PlaySpec } from '@ninegate/contracts';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { requestEntry, requestsIn, specYaml } from './lay-out.js';

it('writes a spec that reads back the same, whatever its text and values', () => {
  const name = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.constantFrom('cell-*', '*', 'null', '1e3', 'a: b', '鹅\n#', 'requirements'),
  );
  const value = fc.jsonValue({ maxDepth: 2 }).map((json) => JSON.parse(JSON.stringify(json)));
  const property = fc.property(name, name, value, (first, second, given) => {
    const spec = PlaySpec.parse({
      controls: { [first]: second },
      requirements: [{ id: first, system: second, text: first }],
      scenarios: [
        {
          id: second,
          given: { [first]: given, requirements: [given] },
          steps: [{ tap: first }],
          expect: [{ state: second, equals: given }],
        },
      ],
    });
    expect(parsePlaySpec(specYaml({ spec }))).toEqual({ kind: 'parsed', spec });
  });
  fc.assert(property, { seed: 1 });
});

it("gives back the creator's requests without the studio's words, whatever lines they hold", () => {
  const line = fc.oneof(fc.string(), fc.constantFrom('## Request', '', '> quoted', '鹅'));
  const request = fc.array(line).map((lines) => `${lines.join('\n')}.`.trim());
  const property = fc.property(fc.array(request), (requests) => {
    const history = requests.map((one) => requestEntry(one, '> Build it.\n\n## Plan')).join('\n\n');
    expect(requestsIn(history)).toEqual(requests);
    expect(requestsIn(history.replaceAll('\n', '\r\n'))).toEqual(requests);
  });
  fc.assert(property, { seed: 1 });
});
