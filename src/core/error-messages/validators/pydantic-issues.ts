import { groupBy } from '../../collections';
import { sourcePassage } from '../../json/passage';
import type { Json, Key } from '../../json/value';
import { literalAt } from '../literals';
import { lookUp, propertyIssue } from '../patterns';
import type { Issue } from '../types';

/** One entry of `errors()`, which the text form has too. */
export interface PydanticError extends Pick<Issue, 'value' | 'valueType' | 'excerpt' | 'visiblePaths' | 'words'> {
  type: string;
  path?: readonly Key[];
}

/** Each pattern matches the error types of Pydantic 2, and those of Pydantic 1 where they differ. */
const JSON_TYPES: [RegExp, string][] = [
  [/^(?:string_type|bytes_type|(?:url|uuid|path|date|time|datetime)_type|type_error\.str)$/, 'string'],
  [/^(?:int_(?:type|parsing|from_float)|type_error\.integer)$/, 'integer'],
  [/^(?:(?:float|decimal)_(?:type|parsing)|type_error\.float)$/, 'number'],
  [/^(?:bool_(?:type|parsing)|type_error\.bool)$/, 'boolean'],
  [/^(?:(?:list|tuple|set|frozen_set|iterable)_type|sequence_str|type_error\.(?:list|tuple|set))$/, 'array'],
  [/^(?:(?:dict|mapping|model|model_attributes|dataclass|arguments)_type|type_error\.dict)$/, 'object'],
  [/^none_required$/, 'null'],
];
const NUMERIC_KEYWORDS: [RegExp, string][] = [
  [/^greater_than$|not_gt$/, 'exclusiveMinimum'],
  [/^greater_than_equal$|not_ge$/, 'minimum'],
  [/^less_than$|not_lt$/, 'exclusiveMaximum'],
  [/^less_than_equal$|not_le$/, 'maximum'],
  [/multiple(?:_of)?$/, 'multipleOf'],
  [/^string_too_short$|min_length$/, 'minLength'],
  [/^string_too_long$|max_length$/, 'maxLength'],
  [/^too_short$|min_items$/, 'minItems'],
  [/^too_long$|max_items$/, 'maxItems'],
];
/** In a union, the path has the name of the branch. */
const BRANCH_NAME = /^(?:str|int|float|bool|none|constrained-\w+|[\w-]+\[.*\])$/;

/** The values in "'a', 'b' or 3". */
function optionsIn(words: string): Json | undefined {
  const listed = /(?:should be|permitted:|expected tags:) (.*)/.exec(words)?.[1];
  const node =
    listed && literalAt(sourcePassage(`[${listed.replace(/(?<=['"\w>]) or (?=['"\dTFN<-])/, ', ')}]`), 0)?.node;
  return node && !node.hasGap() ? node.value : undefined;
}

function constraintOf(type: string, words: string): Pick<Issue, 'keyword' | 'expected'> {
  const jsonType = lookUp(JSON_TYPES, type);
  if (jsonType) return { keyword: 'type', expected: jsonType };
  const keyword = lookUp(NUMERIC_KEYWORDS, type);
  const limit = / (-?\d+(?:\.\d+)?)(?: |$)/.exec(words)?.[1];
  if (keyword && limit) {
    const isObject = words.startsWith('Dictionary');
    return { keyword: isObject ? keyword.replace('Items', 'Properties') : keyword, expected: Number(limit) };
  }
  if (/^(?:literal_error|enum|type_error\.enum|value_error\.const)$/.test(type))
    return { keyword: 'enum', expected: optionsIn(words) };
  const pattern = /match (?:pattern|regex) ['"](.*)['"]$/.exec(words)?.[1];
  return pattern === undefined ? {} : { keyword: 'pattern', expected: pattern };
}

function toIssue({ type, path: location, ...received }: PydanticError): Issue {
  const path = location?.filter((key) => key !== '__root__' && !BRANCH_NAME.test(String(key)));
  const { words, value } = received;
  if (/^(?:value_error\.)?missing/.test(type)) return { ...received, ...propertyIssue('required', path, words) };
  if (/^(?:extra_forbidden|unexpected_keyword_argument|value_error\.extra)$/.test(type))
    return { ...propertyIssue('additionalProperties', path, words), propertyValue: value };
  if (type === 'type_error.none.not_allowed') return { path, keyword: 'type', valueType: 'null', words };
  const tag = type.startsWith('union_tag') ? /discriminator '([^']+)'|found using '([^']+)'/.exec(words) : null;
  const property = tag?.[1] ?? tag?.[2];
  if (property === undefined) return { ...received, path, ...constraintOf(type, words) };
  if (tag?.[1]) return { ...received, path, keyword: 'required', property };
  const tagPath = [...(path ?? []), property];
  return { path: tagPath, keyword: 'enum', expected: optionsIn(words), value: value?.get(property), words };
}

/** A union of models reports each model under its class name. The one with the fewest errors was probably meant. */
function closestBranch(errors: readonly PydanticError[]): readonly PydanticError[] {
  const depthOf = ({ path }: PydanticError): number =>
    path?.findIndex((key, depth) => depth > 0 && /^[A-Z]\w*[a-z]\w*$/.test(String(key))) ?? -1;
  const unions = groupBy(errors, (error) => (depthOf(error) > 0 ? error.path?.slice(0, depthOf(error)).join() : error));
  return [...unions.values()].flatMap((union) => {
    const branches = [...groupBy(union, (error) => error.path?.[depthOf(error)]).values()];
    // Sibling properties with capital letters have different values, but all branches of a union get the same value.
    const inputs = new Set(
      union.filter(({ type }) => /^(?:missing|model_type)$/.test(type)).map(({ value }) => value?.text),
    );
    if (branches.length < 2 || inputs.size !== 1 || union.every((error) => isMissingItself(error, depthOf(error))))
      return union;
    const closest = branches.reduce((a, b) => (b.length < a.length ? b : a));
    return closest.map((error) => ({ ...error, path: error.path?.toSpliced(depthOf(error), 1) }));
  });
}

const isMissingItself = ({ type, path }: PydanticError, depth: number): boolean =>
  type === 'missing' && path?.length === depth + 1;

/** A shortened dict may end inside a key of its first member. That key is probably one of the missing ones. */
function withFullNames(error: PydanticError, errors: readonly PydanticError[]): PydanticError {
  const fullName = (start: Key): Key =>
    errors
      .find(({ type, path }) => type.startsWith('missing') && String(path?.at(-1)).startsWith(String(start)))
      ?.path?.at(-1) ?? start;
  return {
    ...error,
    visiblePaths: error.visiblePaths?.map((path) => path.map((key, depth) => (depth > 0 ? fullName(key) : key))),
  };
}

export const toIssues = (errors: readonly PydanticError[]): Issue[] =>
  closestBranch(errors).map((error) => toIssue(withFullNames(error, errors)));
