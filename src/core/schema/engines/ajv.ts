import type { ErrorObject } from 'ajv';
import { getOrCreate } from '../../collections';
import { exactMember, setMember } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isContainer, isObject, type Container, type Json, type JsonObject, type Key } from '../../json/value';
import { closestBranch } from '../closest-branch';
import { draftOf, type SchemaDraft } from '../dialect';
import { keywordsOf } from '../keywords';
import { resolveRef } from '../refs';
import { violationOf, type Violation } from '../violation';
import { schemasUnder, type MemberNode } from '../walk';
import { HOOKS, type AjvCompiler, type AjvValidate, type Hook } from './ajv-compile';
import { exactTest } from './exact-keywords';
import { Precheck } from './precheck';
import { RefResults } from './ref-results';
import type { EngineValidate } from './runtime';

/**
 * Ajv compiles a schema in units: the root, each target of a `$ref`, and each branch of a union. So only the parts that
 * a value reaches are compiled, each error path starts at a known node, and each branch has its own errors.
 */

/** How a value failed a unit. It is converted to violations only if the root value fails. */
interface Failure {
  unit: Unit;
  errors: ErrorObject[];
  violations?: readonly Violation[];
}

/** The keyword that a hook implements, and how the value failed the units under that keyword. */
interface HookFailure {
  keyword: MemberNode;
  failures?: Failure[];
}

export function compileWithAjv(root: JsonNode, compiler: AjvCompiler): EngineValidate {
  const createFinder = (isExact: boolean) => {
    const units = new Units(root, isExact, compiler);
    const unit = units.at(root);
    return (value: JsonNode): readonly Violation[] | undefined => {
      const parent = (value.parent?.value ?? value.document.box) as Container;
      try {
        const failure = units.results.runRoot(unit, value.value, parent, value.key);
        if (failure && units.results.isDeep) translateInnermostFirst(failure, value);
        return failure && violationsOf(failure, value);
      } finally {
        units.results.clear();
      }
    };
  };
  const [plain, exact] = [createFinder(false), createFinder(true)];
  return (value, isExact) => compiler.runtime.run(isExact ? exact : plain, value);
}

class Units {
  readonly draft: SchemaDraft;
  readonly results = new RefResults<Failure, Parameters<Unit['run']>>();
  private readonly known = new Map<Json, Unit>();

  constructor(
    readonly root: JsonNode,
    readonly isExact: boolean,
    readonly compiler: AjvCompiler,
  ) {
    this.draft = draftOf(root);
  }

  at(schema: JsonNode): Unit {
    const make = (): Unit => new Unit(schema, this);
    return isObject(schema.value) ? getOrCreate(this.known, schema.value, make) : make();
  }
}

class Unit {
  private precheck: Precheck | undefined;
  private compiled: AjvValidate | undefined;
  private readonly hooks: Hook<HookFailure>[] = [];
  private readonly parts = new Map<string, JsonNode>();
  private hasRefs = false;

  constructor(
    private readonly schema: JsonNode,
    private readonly units: Units,
  ) {}

  run(value: Json, parent: Container, key: Key): Failure | undefined {
    const { compiler, draft } = this.units;
    compiler.runtime.step();
    if (!this.compiled) {
      this.precheck ??= new Precheck(this.toAjvSchema(this.schema));
      if (this.precheck.passes(value)) return undefined;
      this.compiled = compiler.compile(this.precheck.schema, draft === 2020);
    }
    const errors = this.compiled(this.hooks, value, parent, key);
    return errors ? { unit: this, errors } : undefined;
  }

  /** The schema that contains the keyword at an Ajv `schemaPath`. */
  schemaAt(schemaPath: string): JsonNode {
    return getOrCreate(this.parts, schemaPath, () =>
      this.schema.nearest(decodeURIComponent(schemaPath.slice(1, schemaPath.lastIndexOf('/')))),
    );
  }

  runCached(value: Json, parent: Container, key: Key): Failure | undefined {
    if (!isContainer(value) || (this.precheck && !this.hasRefs)) return this.run(value, parent, key);
    return this.units.results.follow(this, value, parent, key);
  }

  /** A copy for Ajv. It has only the keywords of the schema's draft, and hooks replace those that we implement. */
  private toAjvSchema(schema: JsonNode): Json {
    if (!isObject(schema.value)) return schema.value;
    const copy: JsonObject = {};
    const hooks: number[] = [];
    for (const keyword of keywordsOf(schema, this.units.draft)) {
      const hook = this.hookFor(keyword, schema);
      if (hook) hooks.push(this.hooks.push(hook) - 1);
      else if (!/^(?:format|m..Contains)$/.test(String(keyword.key))) copy[keyword.key] = this.toAjvValue(keyword);
    }
    if (hooks.length > 0) copy[HOOKS] = hooks;
    return copy;
  }

  private toAjvValue(keyword: JsonNode): Json {
    const schemas = schemasUnder(keyword);
    if (schemas.length === 0) return keyword.value;
    if (schemas[0] === keyword) return this.toAjvSchema(keyword);
    const container = Array.isArray(keyword.value) ? [] : { ...(keyword.value as JsonObject) };
    for (const schema of schemas) setMember(container, schema.key, this.toAjvSchema(schema));
    return container;
  }

  private hookFor(keyword: MemberNode, schema: JsonNode): Hook<HookFailure> | undefined {
    const { units } = this;
    const failed = { keyword };
    switch (keyword.key) {
      case '$ref': {
        const target = units.at(resolveRef(units.root, schema)!);
        this.hasRefs = true;
        return (value, parent, key) => {
          const failure = target.runCached(value, parent, key);
          return failure && { keyword, failures: [failure] };
        };
      }
      case 'anyOf':
      case 'oneOf':
        this.hasRefs ||= JSON.stringify(keyword.value).includes('"$ref"');
        return unionHook(
          keyword,
          keyword.items().map((branch) => units.at(branch)),
        );
      case 'contains': {
        const unit = units.at(keyword);
        const bounds = units.draft >= 2019 ? (schema.value as Record<string, number>) : {};
        const { minContains = 1, maxContains = Infinity } = bounds;
        this.hasRefs = true;
        return (value) => {
          if (!Array.isArray(value)) return undefined;
          const matches = value.filter((item, index) => !unit.run(item, value, index)).length;
          return matches < minContains || matches > maxContains ? failed : undefined;
        };
      }
    }
    const test =
      keyword.key === 'format'
        ? units.compiler.runtime.formatTest(keyword.value as string)
        : exactTest(keyword, units.isExact);
    if (!test) return undefined;
    return (value, parent, key) =>
      test(units.isExact && typeof value === 'number' ? exactMember(parent, key)! : value) ? undefined : failed;
  }
}

function unionHook(keyword: MemberNode, branches: Unit[]): Hook<HookFailure> {
  return (value, parent, key) => {
    let failures: Failure[] | undefined;
    let matches = 0;
    for (const branch of branches) {
      const failure = branch.run(value, parent, key);
      if (failure) (failures ??= []).push(failure);
      else if (keyword.key === 'anyOf') return undefined;
      else if (++matches > 1) return { keyword };
    }
    return matches === 1 ? undefined : { keyword, failures };
  };
}

function violationsOf(failure: Failure, base: JsonNode): readonly Violation[] {
  // A cached failure can be reached by many paths, and must be reported once.
  return (failure.violations ??= [...new Set(failure.errors.flatMap((error) => translate(error, failure.unit, base)))]);
}

/** Fills the cache of `violationsOf`, so that it does not recurse through a deep value. */
function translateInnermostFirst(root: Failure, rootValue: JsonNode): void {
  const stack: [Failure, JsonNode][] = [[root, rootValue]];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const [failure, base] = top;
    const size = stack.length;
    for (const { params, instancePath } of failure.errors)
      for (const inner of (params.found as HookFailure | undefined)?.failures ?? [])
        if (!inner.violations) stack.push([inner, base.nearest(instancePath)]);
    if (stack.length > size) continue;
    violationsOf(failure, base);
    stack.pop();
  }
}

function translate(error: ErrorObject, unit: Unit, base: JsonNode): Violation | readonly Violation[] {
  const { keyword, params } = error;
  // These two kinds of error only repeat another error.
  if (keyword === 'if' || error.propertyName !== undefined) return [];
  const value = base.nearest(error.instancePath);
  if (keyword !== HOOKS) {
    const property = (params.missingProperty ?? params.additionalProperty ?? params.propertyName) as string | undefined;
    return violationOf(
      unit.schemaAt(error.schemaPath),
      keyword === 'false schema' ? 'false' : keyword,
      value,
      property,
    );
  }
  const { keyword: rule, failures } = params.found as HookFailure;
  const violation = violationOf(rule.parent, String(rule.key), value);
  const branches = failures?.map((failure) => violationsOf(failure, value));
  if (!branches) return violation;
  return rule.key === '$ref' ? branches.flat() : closestBranch(violation, branches);
}
