import type { Issue } from '../../error-messages/types';
import { equal } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isObject, typeOf, type Key } from '../../json/value';

/** Bounds the search for an issue that has no complete path. */
const MAX_SEARCHED_PARTS = 2000;

function hasType({ value }: JsonNode, type: unknown): boolean {
  return type === 'integer' ? Number.isInteger(value) : typeOf(value) === type;
}

/** Whether this part has everything that the issue says about the failing value. */
function fits(part: JsonNode, { keyword, expected, property, value, valueType }: Issue): boolean {
  if (property !== undefined) return isObject(part.value) && part.has(property) === (keyword !== 'required');
  if (value) return equal(value.exact, part.exact);
  if (valueType !== undefined && !hasType(part, valueType)) return false;
  return keyword !== 'type' || ![expected].flat().some((type) => hasType(part, type));
}

function follow(root: JsonNode, path: readonly Key[]): JsonNode | undefined {
  return path.reduce<JsonNode | undefined>((node, key) => node?.get(key), root);
}

function search(root: JsonNode, issue: Issue): Key[] | undefined {
  const names = (path: readonly Key[]): string => ['', ...path.filter((key) => typeof key === 'string')].join('/');
  const ending = names(issue.path ?? []).toLowerCase();
  const parts = [{ part: root, path: [] as Key[] }];
  for (const { part, path } of parts) {
    const isCandidate = path.length > 0 || issue.property !== undefined || issue.value !== undefined;
    if (isCandidate && names(path).toLowerCase().endsWith(ending) && fits(part, issue)) return path;
    if (parts.length < MAX_SEARCHED_PARTS)
      for (const child of part.children()) parts.push({ part: child, path: [...path, child.key] });
  }
  return undefined;
}

/** The issue with its complete path in `root`. Undefined if the issue cannot be about this value. */
function locate(root: JsonNode, issue: Issue): Issue | undefined {
  const path = issue.path && !issue.isPathPartial ? issue.path : search(root, issue);
  const part = path && follow(root, path);
  if (part) return fits(part, issue) ? { ...issue, path, isPathPartial: false } : undefined;
  // Some validators report an absent property as a wrong value.
  const property = path?.at(-1);
  if (!path || typeof property !== 'string' || issue.value || issue.valueType) return undefined;
  return locate(root, { ...issue, keyword: 'required', path: path.slice(0, -1), property, expected: undefined });
}

/** The issues with their complete paths, if all of them can be about this value. */
export function locateAll(root: JsonNode, issues: readonly Issue[]): Issue[] | undefined {
  const located = issues.flatMap((issue) => locate(root, issue) ?? []);
  return located.length === issues.length ? located : undefined;
}
