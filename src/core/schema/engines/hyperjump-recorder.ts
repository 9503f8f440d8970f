import type { EvaluationPlugin, Keyword, ValidationContext } from '@hyperjump/json-schema/experimental';
import type { JsonNode as Instance } from '@hyperjump/json-schema/instance/experimental';
import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { closestBranch } from '../closest-branch';
import { lookUpRef } from '../refs';
import { isSamePart, violationOf, type Violation } from '../violation';

/** Records one evaluation by Hyperjump, and turns it into the violations that Ajv would give. */
export class Recorder implements EvaluationPlugin {
  /** The violations of each schema that is being evaluated, innermost last. */
  private readonly schemas: Violation[][] = [];
  /** For each keyword that is being evaluated, the violations of each subschema that failed. */
  private readonly keywords: Violation[][][] = [[]];
  private readonly places = new Map<string, ReturnType<typeof lookUpRef>>();

  constructor(
    private readonly root: JsonNode,
    private readonly value: JsonNode,
  ) {}

  violations(): readonly Violation[] {
    const violations = this.keywords.flat(2);
    // Before 2019-09 a `$ref` is replaced by its target, so a `$ref` to a meta-schema has no location.
    return violations.length > 0 ? violations : [violationOf(this.root, '$ref', this.value)];
  }

  beforeSchema(): void {
    this.schemas.push([]);
  }

  beforeKeyword(): void {
    this.keywords.push([]);
  }

  afterKeyword(
    [, url]: [string, string, unknown],
    instance: Instance,
    _context: ValidationContext,
    isValid: boolean,
    _schemaContext: ValidationContext,
    { simpleApplicator }: Keyword<unknown>,
  ): void {
    const failed = this.keywords.pop();
    const rule = isValid ? undefined : this.placeOf(url);
    if (!failed || !rule?.parent) return;
    for (const violation of translate(rule.parent, rule, this.partOf(instance), failed, simpleApplicator))
      this.schemas.at(-1)?.push(violation);
  }

  afterSchema(url: string, instance: Instance, context: ValidationContext, isValid: boolean): void {
    const violations = this.schemas.pop();
    if (!violations || isValid) return;
    const schema = context.ast[url] === false ? this.placeOf(url) : undefined;
    if (schema) violations.push(violationOf(schema, 'false', this.partOf(instance)));
    // A cached failure can be reached by many paths, and must be reported once.
    this.addFailure([...new Set(violations)]);
  }

  /** Records a subschema that failed under the current keyword. */
  addFailure(violations: Violation[]): void {
    this.keywords.at(-1)?.push(violations);
  }

  /** Removes and returns the last subschema that failed. */
  takeFailure(): Violation[] | undefined {
    return this.keywords.at(-1)?.pop();
  }

  /** A keyword inside a meta-schema has no place in the input, so the `$ref` that leads to it is reported. */
  private placeOf(url: string): JsonNode | undefined {
    const place = getOrCreate(this.places, url, () => lookUpRef(this.root, this.root, url));
    return typeof place === 'string' ? undefined : place;
  }

  /** Hyperjump's pointer to a property name is `*` followed by the pointer to its value. */
  private partOf({ pointer }: Instance): JsonNode {
    return this.value.nearest(pointer.replace(/^\*/, ''));
  }
}

function translate(
  schema: JsonNode,
  rule: JsonNode,
  value: JsonNode,
  failed: Violation[][],
  isApplicator = false,
): readonly Violation[] {
  const keyword = String(rule.key);
  const own = (property?: string): Violation => violationOf(schema, keyword, value, property);
  const missing = (names: JsonNode[]): Violation[] =>
    names.flatMap(({ value: name }) => (value.has(name as string) ? [] : own(name as string)));
  switch (keyword) {
    case 'anyOf':
    case 'oneOf':
      return failed.filter((branch) => branch.length > 0).length === rule.items().length
        ? closestBranch(own(), failed)
        : [own()];
    case 'required':
      return missing(rule.items());
    case 'dependencies':
    case 'dependentRequired':
      return [
        ...missing(rule.children().flatMap((dependency) => (value.has(dependency.key) ? dependency.items() : []))),
        ...failed.flat(),
      ];
    case 'propertyNames':
      return failed.flatMap((name) => name.slice(0, 1)).map((first) => own(String(first.value.key)));
  }
  const inner = failed.flat();
  if (!isApplicator || !inner[0]) return [own()];
  if (rule.value !== false || isSamePart(inner[0].value, value)) return inner;
  return keyword.endsWith('Properties') ? inner.map((extra) => own(String(extra.value.key))) : [own()];
}
