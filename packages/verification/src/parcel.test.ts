import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { packParcel, unpackParcel } from './parcel.js';

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('__proto__', 'a\nb'));
const parcels = fc.record({ note: text, files: fc.array(fc.tuple(text, fc.uint8Array())).map((all) => new Map(all)) });

it('gives back any note and files, and refuses a parcel that was cut short or added to', () => {
  const property = fc.property(parcels, fc.nat(), (parcel, cut) => {
    const packed = new Uint8Array(packParcel(parcel));
    expect(unpackParcel(packed, z.string())).toEqual(parcel);
    for (const damaged of [packed.subarray(0, cut % packed.length), Uint8Array.of(...packed, 0)]) {
      expect(() => unpackParcel(damaged, z.string())).toThrow(Error);
    }
  });
  fc.assert(property, { seed: 1 });
});
