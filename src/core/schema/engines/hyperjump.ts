import { removeUriSchemePlugin, value as valueAt, type Browser } from '@hyperjump/browser';
import '@hyperjump/json-schema/draft-04';
import '@hyperjump/json-schema/draft-06';
import '@hyperjump/json-schema/draft-07';
import '@hyperjump/json-schema/draft-2019-09';
import { setShouldValidateSchema, type SchemaObject } from '@hyperjump/json-schema/draft-2020-12';
import * as hyperjump from '@hyperjump/json-schema/experimental';
import { fromJs, value as valueOf } from '@hyperjump/json-schema/instance/experimental';
import type { Exact } from '../../json/exact';
import { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { draftNamed, draftOf, DRAFTS } from '../dialect';
import { DEFAULT_BASE } from '../refs';
import { walkSchema } from '../walk';
import { multipleOfTest, type KeywordTest } from './exact-keywords';
import { withCache } from './hyperjump-cache';
import { Recorder } from './hyperjump-recorder';
import type { EngineValidate, Runtime } from './runtime';

/** Keywords are registered globally, so they get the runtime from the browser, whose fields Hyperjump copies. */
type RuntimeBrowser = Browser & { runtime: Runtime };

/** These hold data, but Hyperjump would look for `$id` and `$ref` inside them. */
const DATA_KEYWORDS = ['default', 'examples', 'example'];

for (const scheme of ['http', 'https', 'file']) removeUriSchemePlugin(scheme);
setShouldValidateSchema(false);

function replaceKeyword(name: string, testFor: (value: never, runtime: Runtime) => KeywordTest | undefined): void {
  hyperjump.addKeyword<KeywordTest | undefined>({
    id: `https://json-schema.org/keyword/${name}`,
    compile: async (keyword) => testFor(valueAt(keyword), (keyword as Browser as RuntimeBrowser).runtime),
    interpret: (test, instance) => !test || test(valueOf<Exact>(instance)),
  });
}

replaceKeyword('multipleOf', multipleOfTest);
replaceKeyword('pattern', (pattern: string, runtime) => {
  const regex = runtime.regExp(pattern);
  return (value) => typeof value !== 'string' || regex.test(value);
});
for (const draft of ['04', '06', '07', '2019-09', '2020-12']) {
  replaceKeyword(`draft-${draft}/format`, (name: string, runtime) => runtime.formatTest(name));
}

export async function compileWithHyperjump(root: JsonNode, runtime: Runtime): Promise<EngineValidate> {
  const compiled = await compile(JsonNode.parse(JSON.stringify(root.value)) as JsonNode, runtime);
  const find = (value: JsonNode): ReturnType<Recorder['violations']> | undefined => {
    const instance = fromJs(value.value);
    if (withCache(compiled.ast, undefined, () => hyperjump.interpret(compiled, instance)).valid) return undefined;
    const recorder = new Recorder(root, value);
    withCache(compiled.ast, recorder, () => hyperjump.interpret(compiled, instance, { plugins: [recorder] }));
    return recorder.violations();
  };
  return (value) => runtime.run(find, value);
}

/** Each schema has its own cache and is not registered, so that its `$id` is not visible to other schemas. */
async function compile(copy: JsonNode, runtime: Runtime): Promise<hyperjump.CompiledSchema> {
  const dialect = DRAFTS[draftOf(copy)].uri;
  walkSchema(copy, (part) => {
    const schema = part.value as JsonObject;
    const draft = draftNamed(part.string('$schema') ?? '');
    for (const name of [...DATA_KEYWORDS, '$schema', '$vocabulary']) delete schema[name];
    if (draft && part.has('$id')) schema.$schema = DRAFTS[draft].uri;
  });
  const own = hyperjump.buildSchemaDocument(copy.value as SchemaObject, DEFAULT_BASE, dialect);
  const browser = { _cache: { ...own.embedded, [DEFAULT_BASE]: own }, runtime } as unknown as Browser;
  const compiled = await hyperjump.compile(await hyperjump.getSchema(DEFAULT_BASE, browser));
  limitPatterns(Object.values(compiled.ast), runtime);
  compiled.ast.plugins.add({ id: 'time-limit', beforeSchema: () => runtime.step() });
  return compiled;
}

/** `patternProperties` and `additionalProperties` keep their expressions in nested arrays. */
function limitPatterns(part: unknown, runtime: Runtime): void {
  if (!Array.isArray(part)) return;
  part.forEach((item, index) => {
    if (item instanceof RegExp) part[index] = runtime.regExp(item.source);
    else limitPatterns(item, runtime);
  });
}
