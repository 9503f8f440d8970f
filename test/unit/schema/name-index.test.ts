import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NameIndex } from '../../../src/core/schema/name-index';
import { nearestName } from '../../../src/core/schema/nearest-name';

const letter = fc.constantFrom('a', 'b', 'c', 'd', 'A', '_', '1');
const names = fc.array(fc.string({ unit: letter, maxLength: 18, size: 'max' }), { minLength: 80, maxLength: 100 });
const edit = fc.record({ at: fc.nat(), kind: fc.constantFrom('insert', 'delete', 'replace', 'swap'), letter });

function applyEdit(name, { at, kind, letter }) {
  const index = at % (name.length + 1);
  const [start, rest] = [name.slice(0, index), name.slice(index)];
  if (kind === 'swap') return start + rest.charAt(1) + rest.charAt(0) + rest.slice(2);
  return start + (kind === 'delete' ? '' : letter) + rest.slice(kind === 'insert' ? 0 : 1);
}

test('the index finds the same name as a comparison with every name', () => {
  let found = 0;
  fc.assert(
    fc.property(names, fc.array(edit, { maxLength: 4 }), (list, edits) => {
      const index = new NameIndex(list);
      for (const name of list.slice(0, 20).map((known) => edits.reduce(applyEdit, known))) {
        const expected = nearestName(name, list);
        expect(index.nearest(name), name).toBe(expected);
        if (expected !== undefined) found++;
      }
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(found).toBeGreaterThan(500);
});
