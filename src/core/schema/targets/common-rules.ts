import type { Evidence } from '../../formats/evidence';
import { list } from '../../text';
import type { Outline } from '../outline';
import * as check from './checks';
import type { TargetRule } from './target';

/** A rule that several targets have. Each target adds its own evidence. */
type CommonRule = Omit<TargetRule<Outline>, keyof Evidence>;

export const MOVE_TO_DESCRIPTION = 'Remove it, and say it in the description.';

export const rootUnion = (keywords: string[]): CommonRule => ({
  id: 'root-union',
  coversChildren: true,
  advice: 'Make the root a plain object, and move the choice into a property.',
  find: check.atRoot(keywords),
});

export const objectRoot: CommonRule = {
  id: 'root',
  advice: 'The root must have "type": "object".',
  find: check.plainObjectRoot,
};

export const closedObjects: CommonRule = {
  id: 'closed',
  advice: 'Every object must have "additionalProperties": false.',
  find: check.openObjects,
};

export const requiredDeclared: CommonRule = {
  id: 'required-declared',
  advice: 'Declare it, or take it out of required.',
  find: check.undeclaredRequired,
};

export const externalRef: CommonRule = {
  id: 'external-ref',
  advice: 'Put what it refers to into $defs.',
  find: check.all(check.externalRefs, check.danglingRefs),
};

export const formats = (allowed: string[]): CommonRule => ({
  id: 'format',
  advice: `The formats allowed are ${list(allowed, 'and', allowed.length)}.`,
  find: check.keywords(['format'], ({ value }) => !allowed.includes(value as string)),
});

export const unicodeClass: CommonRule = {
  id: 'unicode-class',
  advice: 'Write the pattern without \\p{…}.',
  find: check.patterns(check.UNICODE_CLASS),
};
