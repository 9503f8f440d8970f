import { expect, test } from 'vitest';
import { Tree } from '../../../src/core/panes/tree';

const rows = (tree) => Array.from({ length: tree.size }, (_, position) => tree.row(position));
const outline = (tree) => rows(tree).map(({ depth, label, preview }) => `${' '.repeat(depth)}${label} ${preview}`);

test('rows are the members as written, each with its pointer', () => {
  const tree = new Tree(['{"2":1.0,"a/b~":[12345678901234567890,{}],"2":null}']);
  expect(outline(tree)).toEqual([
    ' { 3 keys }',
    ' 2 1.0',
    ' a/b~ [ 2 items ]',
    '  0 12345678901234567890',
    '  1 {}',
    ' 2 null',
  ]);
  expect(tree.row(3).pointer).toBe('/a~1b~0/0');
  expect(tree.valueAt(2)).toBe('[\n  12345678901234567890,\n  {}\n]');
});

test('closing a closed row leads to its parent, and opening an open one to its first member', () => {
  const tree = new Tree(['{"a":{"b":1},"c":2}']);
  expect([tree.setOpen(2, false), tree.setOpen(1, false), tree.size]).toEqual([1, 1, 3]);
  expect([tree.setOpen(1, true), tree.setOpen(1, true), tree.size]).toEqual([1, 2, 4]);
  tree.closeAll();
  expect(tree.size).toBe(3);
  expect([tree.openAll(), tree.size]).toEqual([true, 4]);
});

test('a long array is split into ranges, and a search opens the range with the match', () => {
  const tree = new Tree([JSON.stringify(Array.from({ length: 60_000 }, (_, id) => ({ name: `Item "${id}"` })))]);
  expect([tree.size, tree.row(60).label]).toEqual([61, '59000 … 59999']);
  expect(tree.row(tree.find('item "54321"', 0).position).pointer).toBe('/54321/name');
  expect(tree.find('name', 0)).toMatchObject({ count: 10_000, hasMore: true });
  expect(tree.find('(.*', 0)).toBeUndefined();
  expect(tree.openAll()).toBe(false);
});

test('matches wrap around, and pointers count within each of several documents', () => {
  const tree = new Tree(['{"k":"経費"}', '{"経費":[1]}']);
  const found = [0, 1, 2, -1].map((nth) => tree.row(tree.find('経費', nth).position).pointer);
  expect(found).toEqual(['/k', '/経費', '/k', '/経費']);
  expect(tree.row(1)).toMatchObject({ label: 'Document 1', pointer: '' });
});
