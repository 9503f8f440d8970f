import type { ErrorObject, Format, Options, ValidateFunction } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import * as ajv2019 from 'ajv/dist/2019.js';
import * as ajv2020 from 'ajv/dist/2020.js';
import * as ajv7 from 'ajv/dist/ajv.js';
import { getOrCreate } from '../../collections';
import { JsonNode } from '../../json/node';
import type { Json, JsonObject } from '../../json/value';
import { LIMITS } from '../../limits';
import { draftOf } from '../dialect';
import { defaultOf } from '../engines/ajv-compile';
import type { Runtime } from '../engines/runtime';
import { walkSchema } from '../walk';
import { SUPPORTED_DIALECT } from './risks';

// The official TypeScript clients validate with stock Ajv. Running it with their options gives their exact behaviour.

type Engine = new (options: Options) => Pick<ajv7.default, 'compile' | 'addKeyword'>;

/** What one major version of the client does with an `outputSchema`. */
export interface ClientValidator {
  version: '1.x' | '2.x';
  /** Why the client throws on the schema itself. */
  compileError?: string;
  /** Empty if the client accepts the value, or if its check exceeds a limit. */
  validate(value: Json): ErrorObject[];
}

/** Added beside each `$ref`, so that a recursive schema has the time limit. */
const STEP_KEYWORD = 'callbenchStep';

/** Some formats take more than linear time, so they get the limits that patterns have. */
function limitFormat(format: Format, runtime: Runtime): Format {
  const isDefinition = typeof format === 'object' && 'validate' in format;
  if (format === true || (isDefinition && format.type === 'number')) return format;
  const check = (isDefinition ? format.validate : format) as RegExp | ((text: string) => boolean);
  const matcher = check instanceof RegExp ? runtime.regExp(check.source, check) : { test: check };
  return (text: string) => text.length > LIMITS.formatCharacters || matcher.test(text);
}

function createAjv(Ajv: Engine, runtime: Runtime): InstanceType<Engine> {
  const regExp = (pattern: string, flags: string): ReturnType<Runtime['regExp']> =>
    runtime.regExp(pattern, new RegExp(pattern, flags));
  const ajv = new Ajv({
    strict: false,
    validateSchema: false,
    allErrors: true,
    verbose: true,
    logger: false,
    formats: Object.fromEntries(Object.entries(fullFormats).map(([name, one]) => [name, limitFormat(one, runtime)])),
    code: { optimize: false, regExp: Object.assign(regExp, { code: 'watched' }) },
  });
  const step = (): boolean => {
    runtime.step();
    return true;
  };
  ajv.addKeyword({ keyword: STEP_KEYWORD, validate: step });
  return ajv;
}

function compile(schema: JsonNode, Ajv: Engine, runtime: Runtime): Omit<ClientValidator, 'version'> {
  const copy = JsonNode.parse(schema.text) as JsonNode;
  walkSchema(copy, (part) => {
    if (part.has('$ref')) (part.value as JsonObject)[STEP_KEYWORD] = true;
  });
  let compiled: ValidateFunction;
  try {
    // A new instance, so that no `$id` of another schema is visible.
    compiled = createAjv(Ajv, runtime).compile(copy.value as JsonObject);
  } catch (error) {
    // A client may have a larger stack than this thread.
    return { compileError: error instanceof RangeError ? undefined : (error as Error).message, validate: () => [] };
  }
  // An `$async` schema returns a promise, which the clients take for a pass.
  let isUsable = !('$async' in compiled);
  return {
    validate(value) {
      try {
        runtime.start(LIMITS.validationMs);
        return !isUsable || compiled(value) ? [] : (compiled.errors ?? []);
      } catch {
        isUsable = false;
        return [];
      }
    },
  };
}

/** Version 1 reads every schema as draft-07. Version 2 chooses the engine by `$schema`. */
export function compileForClients(schema: JsonNode, runtime: Runtime): ClientValidator[] {
  const compiled = new Map<Engine, Omit<ClientValidator, 'version'>>();
  const withEngine = (Ajv: Engine): Omit<ClientValidator, 'version'> =>
    getOrCreate(compiled, Ajv, () => compile(schema, Ajv, runtime));
  const draft7 = defaultOf(ajv7);
  const engines = { 4: draft7, 6: draft7, 7: draft7, 2019: defaultOf(ajv2019), 2020: defaultOf(ajv2020) };
  const dialect = schema.string('$schema');
  const second =
    dialect === undefined || SUPPORTED_DIALECT.test(dialect)
      ? withEngine(engines[draftOf(schema)])
      : { compileError: `the dialect ${dialect} is not supported`, validate: () => [] };
  return [
    { version: '1.x', ...withEngine(draft7) },
    { version: '2.x', ...second },
  ];
}
