import * as v from 'valibot';

const text = v.optional(v.string(), '');
const texts = v.optional(v.array(v.string()), []);
const integer = v.pipe(v.number(), v.integer());
const position = v.pipe(integer, v.minValue(0));
const index = v.optional(integer, 0);

/** The first option is the default. It also replaces an unknown option written by a later release. */
const choice = <const T extends readonly [string, ...string[]]>(
  ...options: T
): v.SchemaWithFallback<v.PicklistSchema<T, undefined>, T[0]> => v.fallback(v.picklist(options), options[0]);

/** An optional group of settings. Every entry needs a default. */
const group = <const T extends v.ObjectEntries>(entries: T): Group<v.ObjectSchema<T, undefined>> =>
  v.optional(v.object(entries), {} as v.InferInput<v.ObjectSchema<T, undefined>>);
type Group<Schema extends v.GenericSchema> = v.OptionalSchema<Schema, v.InferInput<Schema>>;

const source = v.object({
  name: text,
  text: v.string(),
  /** The text as it was pasted, while it differs from `text`. It is saved, but never shared. */
  original: v.optional(v.string()),
});

/**
 * What is saved and shared, and the source of the `Session` type. A new field needs a default, the same one as in
 * `emptySession`, so that older links still open.
 */
export const sessionSchema = v.object({
  version: v.literal(1),
  /** Never empty once restored. */
  runs: v.array(v.object({ name: text, sources: v.array(source) })),
  view: group({
    pane: choice('calls', 'format', 'arguments', 'result', 'diff', 'tools'),
    run: index,
    source: index,
    /** The selected call, -1 for the Summary, or -2 - n for conversation n. If unset, the first failing call. */
    call: v.optional(integer),
    /** The tool to check against, where a schema slot defines several. */
    tool: v.optional(v.string()),
    /** What the Summary groups conversations by. */
    groupBy: v.optional(v.string()),
    /** The call or result to check, where the value in Arguments or Result has several. */
    valueIndex: v.optional(integer),
    /** The selection in Diff: a pair of conversations, its entry, and that entry's line (-1 for its last change). */
    diff: v.optional(
      v.partial(v.object({ pair: position, entry: position, line: integer, openFolds: v.array(integer) })),
    ),
    /** The selection in Tools: an index into the run's tools, the tab of each column, and the tools to convert. */
    tools: v.optional(
      v.partial(
        v.object({
          selected: position,
          listTab: choice('acceptance', 'cost'),
          detailTab: choice('convert', 'tool'),
          scope: choice('ticked', 'all', 'selected'),
        }),
      ),
    ),
  }),
  /** Text in a paste box that was not submitted yet: for a run, or for a side of Diff. It is saved, but never shared. */
  drafts: group({ run: text, A: text, B: text }),
  format: group({ text }),
  arguments: group({ value: text, parameters: text, inputSchema: text }),
  result: group({ value: text, schema: text }),
  diff: group({
    compares: choice('runs', 'values'),
    /** Indexes into `runs`. Either may point to a run that does not exist yet. */
    runA: index,
    runB: v.optional(integer, 1),
    /** Indexes into the conversations of those runs. If neither is set, all are compared. */
    conversationA: v.optional(position),
    conversationB: v.optional(position),
    valueA: text,
    valueB: text,
    /** Path patterns, such as `/items/*` or `/search/result/took`. */
    ignored: texts,
    unordered: texts,
    view: choice('structure', 'text'),
  }),
  tools: group({
    target: choice(
      'openai-strict',
      'mcp',
      'openai',
      'anthropic',
      'anthropic-strict',
      'gemini-json',
      'gemini',
      'bedrock',
    ),
    api: choice('chat', 'responses'),
    /** The `id` of each ticked row. */
    ticked: texts,
  }),
  /** Texts that the user wants masked. They are secrets, so they are stored but never shared. */
  masks: group({ added: texts }),
});
