import type { KeywordDefinition, ValidateFunction } from 'ajv';
import * as core from 'ajv/dist/core.js';
import * as ucs2length from 'ajv/dist/runtime/ucs2length.js';
import * as applicator from 'ajv/dist/vocabularies/applicator/index.js';
import * as next from 'ajv/dist/vocabularies/next.js';
import * as validation from 'ajv/dist/vocabularies/validation/index.js';
import { getOrCreate } from '../../collections';
import type { Container, Json, Key } from '../../json/value';
import type { Runtime } from './runtime';

/**
 * The only custom Ajv keyword, written as `hooks: [0, 3]`. Each number is an index into the array of hooks that is
 * passed as `this`, so schemas that differ only in their hooks share one compiled function.
 */
export const HOOKS = 'hooks';

/** Returns undefined for a valid value. Any other result becomes `params.found` of an Ajv error. */
export type Hook<Result> = (value: Json, parent: Container, key: Key) => Result | undefined;
export type AjvValidate = <Result>(
  hooks: Hook<Result>[],
  value: Json,
  parent: Container,
  key: Key,
) => ValidateFunction['errors'];

const MAX_CACHED = 5000;
/** Ajv's `ownProperties` option is slow, and is needed only for names such as `constructor`. */
const INHERITED_NAME = new RegExp(`"(?:${Object.getOwnPropertyNames(Object.prototype).join('|')})"`);
const { _ } = core;

const hooks: KeywordDefinition = {
  keyword: HOOKS,
  error: { message: '', params: ({ params }) => _`{found: ${params.found}}` },
  code(context) {
    const { gen, data, it } = context;
    for (const index of context.schema as number[]) {
      const found = gen.const('found', _`this[${index}](${data}, ${it.parentData}, ${it.parentDataProperty})`);
      context.setParams({ found });
      context.fail(_`${found} !== undefined`);
    }
  },
};

/** Ajv counts the code points of every string. Each is one or two units, so the length is usually enough. */
const lengths: KeywordDefinition = {
  keyword: ['minLength', 'maxLength'],
  type: 'string',
  code(context) {
    const { gen, data, keyword, schemaCode: limit } = context;
    const codePoints = _`${gen.scopeValue('func', { ref: defaultOf(ucs2length) })}(${data})`;
    if (keyword === 'minLength') context.fail(_`${data}.length < 2 * ${limit} && ${codePoints} < ${limit}`);
    else context.fail(_`${data}.length > ${limit} && ${codePoints} > ${limit}`);
  },
};

/** Bundlers disagree on where the default export of a CommonJS module is. */
export function defaultOf<T>(module: { default: T }): T {
  return (module.default as { default?: T }).default ?? module.default;
}

function createAjv(hasPrefixItems: boolean, ownProperties: boolean, runtime: Runtime): core.default {
  const ajv = new (defaultOf(core))({
    allErrors: true,
    ownProperties,
    strict: false,
    messages: false,
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    logger: false,
    code: { optimize: false, regExp: Object.assign((pattern: string) => runtime.regExp(pattern), { code: 'watched' }) },
  });
  const vocabularies = [defaultOf(validation), defaultOf(applicator)(hasPrefixItems), defaultOf(next), [hooks]];
  for (const vocabulary of vocabularies) ajv.addVocabulary(vocabulary);
  ajv
    .removeKeyword('minLength')
    .removeKeyword('maxLength')
    .addKeyword({ ...lengths, before: 'pattern' });
  return ajv;
}

export class AjvCompiler {
  private readonly instances = new Map<string, core.default>();
  /** Different schemas often have equal parts, such as `{"type": "null"}`. */
  private readonly byText = new Map<string, AjvValidate>();
  /** A compiled function reads this only when it starts, so all calls can share one object. */
  private readonly context = {} as NonNullable<Parameters<ValidateFunction>[1]>;

  constructor(readonly runtime: Runtime) {}

  /** Compiles a schema that has no `$ref`. */
  compile(schema: Json, hasPrefixItems: boolean): AjvValidate {
    const { byText, instances, context } = this;
    if (byText.size > MAX_CACHED) [byText, instances].forEach((cache) => cache.clear());
    const text = JSON.stringify([hasPrefixItems, schema]);
    return getOrCreate(byText, text, () => {
      const ownProperties = INHERITED_NAME.test(text);
      const ajv = getOrCreate(instances, `${hasPrefixItems} ${ownProperties}`, () =>
        createAjv(hasPrefixItems, ownProperties, this.runtime),
      );
      const validate = ajv.compile(schema as object);
      return (hooksToCall, value, parent, key) => {
        context.parentData = parent;
        context.parentDataProperty = key;
        const errors = validate.call(hooksToCall as never, value, context) ? null : validate.errors;
        // Drop the references, so that a large input can be garbage-collected.
        context.parentData = context;
        validate.errors = null;
        return errors;
      };
    });
  }
}
