const MB = 1024 * 1024;

export const LIMITS = {
  /** Characters of text in one run. */
  runCharacters: 128 * MB,
  /** Bytes of one message that `callbench record` writes. A longer one passes through, and is not recorded. */
  recordedBytes: 32 * MB,
  /** Characters of formatted JSON. Indenting a deep value makes it hundreds of times longer. */
  formattedCharacters: 384 * MB,
  /** Levels of arrays and objects in one value. */
  nesting: 500,
  /** Brackets and quotes in one text that start no value. One more is allowed for every 50 characters. */
  falseStarts: 100_000,
  /** Bytes unpacked from a link. */
  linkBytes: 32 * MB,
  /** Characters of an `#lz=` link. Its unpacking cannot be stopped midway, and this keeps it under `linkBytes`. */
  lzLinkCharacters: 8000,
  /** Characters of a link that chat apps take, and of one that Chromium opens. */
  chatLinkCharacters: 2000,
  /** Firefox does not open a longer URL. */
  linkCharacters: 1_048_576,
  /** Words after a pasted link that are told apart from the lines of a wrapped link. */
  wordsAfterLink: 50,
  /** Characters that are analysed in the search for the smallest excerpt of a call, plus a few times the run's size. */
  excerptSearchCharacters: 12_000_000,
  /** Characters of a result that an excerpt keeps complete. Of a longer one it keeps only what the findings need. */
  excerptResultCharacters: 300,
  /** Characters of a session that is masked with `MASKED_n` where possible. A larger one gets only stand-ins. */
  maskLabelCharacters: 2 * MB,
  /** Characters of the shared text that the Share dialog shows. */
  sharePreviewCharacters: 200_000,
  /** Findings listed in a bug report. */
  bugReportFindings: 10,
  /** What a GitHub issue allows. */
  bugReportCharacters: 65_536,
  /** Milliseconds for one value against one schema. */
  validationMs: 5000,
  /** Milliseconds for each further value, once a schema has timed out. */
  validationRetryMs: 20,
  /** Milliseconds for a pattern on each further text, once it has timed out. */
  patternRetryMs: 500,
  /** After this many timeouts, a pattern only runs on texts under half the length of the shortest that timed out. */
  patternTimeouts: 3,
  /** Schemas that apply to one value when every `$ref` is expanded. */
  schemaExpansion: 100_000,
  /** Characters of a string whose `format` is checked. Some checks take quadratic time. The verdict is not affected. */
  formatCharacters: 2048,

  // Reasoning about schemas. Past one of these, a comparison is "undecided" or says how many differences it left out.
  /** Combinations of union branches for one value, and the steps and depth of the search for them. */
  schemaShapes: 500,
  shapeSteps: 5000,
  shapeDepth: 64,
  /** Pairs of subschemas in one comparison of two schemas, and their depth. */
  comparisonSteps: 50_000,
  comparisonDepth: 100,
  /** Possible differences that are kept for one pair of subschemas. */
  schemaMismatches: 200,
  /** Differences that are reported for each side, and the characters of their examples. */
  schemaDifferences: 30,
  differenceExampleCharacters: 100_000,
  /** Generated values that are tried as the example of one difference. */
  exampleTries: 24,
  /** The size of one generated value: its parts, its depth, and the length of a string and of an array. */
  sampleValues: 5000,
  sampleDepth: 12,
  sampleCharacters: 100_000,
  sampleItems: 2000,

  // Conversations. These keep the search linear. A candidate past them is not found, and counts as a new one.
  /** Open requests, open MCP sessions, or equal conversations that a message is compared with. */
  concurrentRequests: 64,
  /** Earlier calls of one name, id or position that a call in a history is compared with. */
  echoCandidates: 64,
  /** Unmatched calls of a model that a `tools/call` of the same name is compared with. */
  linkCandidates: 256,
  /** MCP sessions that list a tool of the same name, for a call whose own session lists none. */
  listingCandidates: 64,
  /** The last steps of a history, by whose calls a trimmed copy of it is recognised. */
  trimmedSteps: 1000,
  /** Recent turns of a streamed file that a request with no key can continue. */
  streamedTurns: 100_000,
  /** Unanswered calls of one turn that a result with no id is compared with. */
  resultCandidates: 1000,

  // Rules on syntax, values and definitions
  /** Syntax errors that one fix repairs, one after another. With more, the finding has no fix. */
  syntaxRepairSteps: 20,
  /** Rounds of "fix all". Problems that remain are shown when the fixed value is checked again. */
  valueFixRounds: 4,
  /** Unknown keys in one object that are searched for near misses. With more, only the violations are reported. */
  nearMissKeys: 50,
  /** Union branches at one position that are searched for undeclared keys. This affects only warnings. */
  undeclaredKeyShapes: 50,
  /** Union branches at one position that are used to explain a violation. This never affects a verdict. */
  explainedShapes: 200,
  /** Repeated keys reported for one value. The last finding says that there are more. */
  duplicateKeyFindings: 10,
  /** Definition findings with the same rule and severity. One more finding counts the rest. */
  similarDefinitionFindings: { error: 25, warning: 25, note: 3 },
  /** Tools whose drift is explained, since each needs two compiled schemas. One more finding names the rest. */
  explainedDrifts: 12,

  // Formats
  /** Levels of JSON inside strings that are searched for messages. A note reports a deeper level. */
  stringNesting: 4,

  // Reading and conversion
  /** Levels of quoting or encoding around a document, such as a curl command inside a Markdown quote. */
  wrappers: 12,
  /** Syntax errors that are skipped in one document. It is read up to the first error if it has more. */
  syntaxRecoveries: 20,
  /** Characters of a string with a raw quote or line break that can be skipped as one syntax error. */
  malformedStringCharacters: 20_000,
  /** Characters that failed parse attempts may read in one text, in addition to four times its length. */
  rereadCharacters: 1_000_000,
  /** The size of a converted schema with every `$ref` expanded: subschemas, and levels of nesting. */
  convertedSchemas: 20_000,
  convertedNesting: 100,
  /** Loosened or narrowed keywords that are listed for one converted schema. A last line says that the list stops. */
  conversionDifferences: 2000,

  // Diff and Tools
  /** Levels of JSON inside strings that a diff compares as JSON. Deeper levels are compared and shown as text. */
  diffStringLayers: 3,
  /** Characters of two runs with no differences, up to which the diff names the fields that it left out. */
  leftOutCharacters: 4_000_000,
  /** Characters of one value that are prepared for the side-by-side view. */
  sideBySideCharacters: 4_000_000,
  /** Conversations in the menu of one side. A run with more also gets a search field. */
  conversationOptions: 500,
  /** Findings listed for one tool. */
  toolFindings: 50,
  /** The size of a tool's parameter table: rows, levels of nesting, and constraints in one row. */
  parameterRows: 300,
  parameterDepth: 8,
  parameterConstraints: 20,

  // Rules on sources and provider errors
  /** Broken documents of one source that get a finding each. The last finding counts the others. */
  brokenDocuments: 20,
  /** Positions of one provider error that get a finding each. The last finding counts the others. */
  errorPositions: 20,
  /** Provider errors that are compared with every other finding. Later ones stay separate findings. */
  comparedProviderErrors: 100,
  /** Error messages of validators and parsers that are explained in one conversation, and in the text around the traffic. A note says that there are more. */
  errorMessages: 1000,
  /** Characters of one source, near words that such messages have, that are searched for them. */
  errorMessageCharacters: 2_000_000,
  /** The length of a text that is searched for errors in wording that no reader of a library knows. */
  unknownErrorCharacters: 50_000,

  // Summary
  /** Distinct values that are counted for one fault. Later ones are counted as "others". */
  faultValues: 1000,
  /** Rows of one table in the page and in Markdown, and fields that are offered for grouping. */
  summaryRows: 200,

  // Reports
  /** Values that a report lists for one fault. */
  listedFaultValues: 5,
  /** Findings, and sources, that a Markdown report lists. */
  markdownItems: 50,
  /** Characters of the conversations in an HTML report, and of one message in them. Its session has all the text. */
  htmlCharacters: 16 * MB,
  htmlEntryCharacters: 20_000,
  /** Characters of a run that is searched in full for the secrets that its report might quote. */
  secretScanCharacters: 2 * MB,
  /** In a larger run, the characters that are searched on each side of a finding, and at the start of a source. */
  secretContextCharacters: 8192,

  // Panes
  /** Characters of a text that an editor shows whole. A longer one is read-only and paged. */
  editorCharacters: 2_000_000,
  /** Findings that one list or editor shows. The list says how many more there are. */
  listedFindings: 1000,
  /** Further places of grouped findings that are underlined. The message gives their full number. */
  groupedPlaces: 1000,
  /** Rows that "Expand all" opens in the tree. */
  expandedTreeRows: 50_000,
  /** Matches that a search in the tree counts. */
  treeMatches: 10_000,
  /** Matches that a search in a conversation counts. */
  transcriptMatches: 10_000,
} as const;

/** Input that Callbench will not take. The message names the cause and is fit to show as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

export function assertRunSize(characters: number): void {
  if (characters <= LIMITS.runCharacters) return;
  const size = Math.ceil(characters / MB);
  throw new InputError(
    `This is ${size} MB of text, and a run holds at most ${LIMITS.runCharacters / MB} MB. Split it, or run callbench check on it as a JSON Lines file.`,
  );
}
