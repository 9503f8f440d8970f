import { defineReader, invalidValue } from '../patterns';
import type { Reading } from '../types';
import { eachProperty, quotedNames, toIssues } from './phrases';

function parameterError(keyword: string, names: string, words: string): Partial<Reading> {
  const issues = toIssues(eachProperty(keyword, quotedNames(names)), { path: [] }, words);
  return { needsContext: true, ...invalidValue(...issues) };
}

/** A host that passes the arguments to a function as `**kwargs` has only Python's own check of the names. */
export const pythonCall = defineReader('Python', [
  [
    /\(\) got an unexpected keyword argument ('[^']{1,200}')/g,
    ([words, name = '']) => parameterError('additionalProperties', name, words),
  ],
  [
    /\(\) missing \d+ required (?:positional|keyword-only) arguments?: ((?:(?:,? and |, )?'\w{1,200}'){1,100})/g,
    ([words, names = '']) => parameterError('required', names, words),
  ],
]);
