import { getOrCreate } from '../../collections';
import type { Issue } from '../../error-messages/types';
import type { JsonNode } from '../../json/node';
import { isObject, type Json, type JsonObject, type Key } from '../../json/value';
import { normalizeName } from '../../schema/nearest-name';

/** A larger index would need too many placeholders before it. */
const MAX_INDEX = 10_000;
const MAX_DEPTH = 50;

/** What the issues of one message say about one part of the value, and about its schema. */
export class ImpliedPart {
  private readonly children = new Map<Key, ImpliedPart>();
  private readonly keywords: JsonObject = {};
  private readonly missing = new Set<string>();
  private readonly forbidden = new Set<string>();
  /** Members that are known only by name. */
  private readonly visible = new Set<Key>();
  private value: JsonNode | undefined;
  private declared: readonly string[] | undefined;

  /** Whether the message shows enough of the value to validate it again. */
  static canRebuild({ keyword, expected, property, value, path = [] }: Issue, hasRoot: boolean): boolean {
    if (path.length > MAX_DEPTH || path.some((key) => typeof key === 'number' && key > MAX_INDEX)) return false;
    return property !== undefined || (keyword !== undefined && expected !== undefined && (hasRoot || !!value));
  }

  /** `root` is the complete value, if it is known. */
  static of(issues: readonly Issue[], root: JsonNode | undefined): ImpliedPart {
    const implied = new ImpliedPart();
    implied.value = root;
    for (const issue of issues) implied.at(issue.path ?? []).add(issue);
    return implied;
  }

  /** Whether `toValueText` needs no placeholder. */
  get isValueKnown(): boolean {
    if (this.value) return true;
    const children = [...this.children];
    return children.every(([key, child], index) => {
      const isLeaf = child.children.size === 0 && child.missing.size === 0;
      return (typeof key === 'string' || key === index) && (isLeaf ? !!child.value : child.isValueKnown);
    });
  }

  /** The smallest value that agrees with the message. `null` is the placeholder for a part that it does not show. */
  toValueText(): string {
    if (this.value) return this.value.text;
    if (this.isArray)
      return `[${this.items()
        .map((item) => item?.toValueText() ?? 'null')
        .join(', ')}]`;
    if (this.children.size === 0 && this.missing.size === 0) return 'null';
    const members = [...this.children].map(([key, child]) => `${JSON.stringify(String(key))}: ${child.toValueText()}`);
    return `{${members.join(', ')}}`;
  }

  /** A schema with only the keywords that the message names. */
  toSchema(): JsonObject {
    if (this.isArray) return { ...this.keywords, prefixItems: this.items().map((item) => item?.toSchema() ?? true) };
    if (this.children.size === 0 && this.missing.size === 0) return this.keywords;
    const present = isObject(this.value?.value) ? Object.keys(this.value.value) : [];
    const declared = [...new Set([...present, ...this.children.keys()])].filter((key) => this.isDeclared(String(key)));
    const schemas = declared.map((key): [Key, Json] => [key, this.children.get(key)?.toSchema() ?? {}]);
    return {
      ...this.keywords,
      properties: Object.fromEntries([...(this.declared ?? []).map((name): [Key, Json] => [name, {}]), ...schemas]),
      // The message does not say which properties are optional, or list all of them. With `required` and
      // `patternProperties`, an explanation claims neither.
      required: [...new Set([...declared.map(String), ...this.missing])],
      patternProperties: {},
      ...(this.forbidden.size > 0 && { additionalProperties: false }),
    };
  }

  private get isArray(): boolean {
    const [first] = this.children.keys();
    return this.value ? Array.isArray(this.value.value) && first !== undefined : typeof first === 'number';
  }

  private items(): (ImpliedPart | undefined)[] {
    const length = Math.max(...[...this.children.keys()].map((key) => Number(key) || 0)) + 1;
    return Array.from({ length }, (_, index) => this.children.get(index));
  }

  /** If a validator ignores unknown keys, a key that it does not mention may be the cause of a missing one. */
  private isDeclared(key: string): boolean {
    if (this.declared && this.forbidden.size === 0) return this.declared.includes(key);
    if (this.forbidden.size > 0) return !this.forbidden.has(key);
    if (this.children.has(key) && !this.visible.has(key)) return true;
    // Names that differ by replaced letters, such as `start_x` and `start_y`, are usually both declared.
    const letters = (name: string): string => normalizeName(name).split('').toSorted().join('');
    return [...this.missing].every((name) => name.length === key.length && letters(name) !== letters(key));
  }

  private at(path: readonly Key[]): ImpliedPart {
    return path.reduce<ImpliedPart>((part, step) => {
      const key = isObject(part.value?.value) ? String(step) : step;
      const child = getOrCreate(part.children, key, () => new ImpliedPart());
      child.value ??= part.value?.get(key);
      return child;
    }, this);
  }

  add({ keyword = '', expected, property, value, propertyValue, declared, visiblePaths = [] }: Issue): void {
    this.value ??= value;
    this.declared ??= declared;
    for (const [key = '', ...rest] of this.value ? [] : visiblePaths) {
      if (!this.children.has(key)) this.visible.add(key);
      this.at([key, ...rest]);
    }
    if (property === undefined) {
      // Each branch of a union has its own issue.
      const others = keyword === 'type' ? (this.keywords.type ?? []) : undefined;
      this.keywords[keyword] = others ? [...new Set([others, expected ?? []].flat())] : (expected ?? null);
    } else if (keyword === 'required') this.missing.add(property);
    else {
      this.forbidden.add(property);
      const member = this.at([property]);
      member.value = propertyValue ?? member.value;
    }
  }
}
