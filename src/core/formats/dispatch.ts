import { JsonNode } from '../json/node';
import type { Passage, Span } from '../json/passage';
import { isContainer, isObject } from '../json/value';
import { mayHoldDocument, readText } from '../read';
import type { Envelope, Found, Remark } from '../read/reading';
import { readExportEntry, recordEnvelope } from '../read/records';
import type { Emit } from './events';
import { FORMATS } from './index';

/** What one source was read as. */
export interface SourceContents {
  /** How often each thing was found, by names such as "MCP message". */
  readAs: Map<string, number>;
  syntaxes: Set<string>;
  /** Documents that no format knows. */
  unknown: JsonNode[];
  /** Text and unknown documents, in order, with neighbours joined. */
  passedOver: Span[];
  remarks: Remark[];
}

/** Strings within strings. */
const DEEPEST_TEXT = 4;
/** Whatever stands under these keys is a tool's data or a schema, even if it looks like a message. */
const OWN_DATA =
  /^(?:arguments|structured_?content|properties|\$defs|examples|tool_?(?:input|output|args|arguments|result|response))$/i;
/** The same, in a record of one tool's run. In other records they hold a model's input and output. */
const TOOL_DATA = /(?:^|\.)(?:args|inputs?|outputs?|result|content|parameters)(?:\.value)?$/;
const TRAFFIC_KEY = /"(?:tool\w{0,20}|function\w{0,20}|jsonrpc|messages|choices|candidates|contents?|output)" ?:/;
const TOOL_NAME_KEYS = ['tool', 'toolName', 'tool_name', 'tool.name'];
const KIND_KEYS = ['type', 'run_type', 'kind', 'span_type', 'openinference.span.kind'];
const COMES_SECOND = /^(?:res(?:ponse|ult)?|outputs?|completion|error)(?:$|[._A-Z])/;
/** Where a log record keeps the reply beside the request's own fields, or the request beside its error. */
const [BEFORE, AFTER] = [
  ['request', 'request_body', 'requestBody', 'requestBodyValues'],
  ['response', 'response_body', 'responseBody'],
];

function isToolRecord(node: JsonNode): boolean {
  return (
    TOOL_NAME_KEYS.some((key) => node.string(key)) ||
    KIND_KEYS.some((key) => node.string(key)?.toLowerCase() === 'tool')
  );
}

/** The members of a wrapper that may hold messages, with a request before its response. */
function candidates(node: JsonNode): JsonNode[] {
  const children = node.children().filter(({ value }) => isContainer(value) || typeof value === 'string');
  if (!isObject(node.value)) return children;
  const isTool = isToolRecord(node);
  const rank = ({ key }: JsonNode): number => Number(COMES_SECOND.test(String(key)));
  return children
    .filter(({ key }) => !OWN_DATA.test(String(key)) && !(isTool && TOOL_DATA.test(String(key))))
    .sort((a, b) => rank(a) - rank(b));
}

/** Hands one run's documents to the formats that know them, and looks inside those that none knows. */
export class Dispatcher {
  private readonly readers;
  private contents!: SourceContents;
  private textDepth = 0;

  constructor(emit: Emit) {
    this.readers = FORMATS.map((format) => ({ label: format.label, reader: format.open(emit) }));
  }

  readSource(source: Passage): SourceContents {
    const { found, remarks, passedOver } = readText(source);
    const contents: SourceContents = { readAs: new Map(), syntaxes: new Set(), unknown: [], passedOver, remarks };
    this.contents = contents;
    const unknown = found.filter((document) => !this.readFound(document));
    for (const { reader } of this.readers) reader.flush?.();
    for (const { node, damage = [] } of unknown) {
      contents.unknown.push(node);
      passedOver.push(node.span());
      // Damage to some other value is of no interest, unless it may be why a message was missed.
      const mayMatter = damage.length > 0 && (contents.readAs.size === 0 || TRAFFIC_KEY.test(node.text));
      if (mayMatter) remarks.push(...damage.filter(({ kind }) => kind !== 'code'));
    }
    contents.passedOver = joinNeighbours(passedOver, source.text);
    return contents;
  }

  private readFound({ node, envelope, syntax, damage }: Found): boolean {
    if (!this.readNode(node, envelope, syntax)) return false;
    if (damage) this.contents.remarks.push(...damage);
    return true;
  }

  private readNode(node: JsonNode, envelope: Envelope, syntax: string): boolean {
    const { value } = node;
    if (typeof value === 'string') return mayHoldDocument(value) && this.readInside(node.content()!, envelope, syntax);
    const isRecord = isObject(value) && !node.has('jsonrpc');
    const entry =
      isRecord && (node.has('url') || node.has('request') || node.has('direction')) && readExportEntry(node);
    if (entry) {
      const isRead = entry.bodies.map(({ content, envelope: own }) =>
        content instanceof JsonNode
          ? this.readNode(content, own, entry.syntax)
          : content !== undefined && this.readInside(content, own, entry.syntax),
      );
      return isRead.includes(true);
    }
    const holdsRequest = isRecord && BEFORE.some((key) => node.present(key));
    const kind = holdsRequest ? undefined : this.offer(node, envelope, syntax);
    if (kind !== undefined && !kind.endsWith('request')) return true;
    const inside = kind === undefined ? candidates(node) : AFTER.flatMap((key) => node.present(key) ?? []);
    const own = inside.length > 0 ? recordEnvelope(node, envelope) : envelope;
    const isRead = inside.filter((child) => this.readNode(child, own, syntax)).length > 0;
    if (!holdsRequest) return isRead || kind !== undefined;
    // An error that carries its request is read after it.
    const isOffered = !isRead || !AFTER.some((key) => node.present(key));
    return (isOffered && this.offer(node, own, syntax) !== undefined) || isRead;
  }

  /** Gives the node to the first format that knows it, and says what it was. */
  private offer(node: JsonNode, envelope: Envelope, syntax: string): string | undefined {
    for (const { label, reader } of this.readers) {
      const kind = reader.read(node, envelope);
      if (kind === undefined) continue;
      const { readAs, syntaxes } = this.contents;
      const name = `${label} ${kind}`;
      readAs.set(name, (readAs.get(name) ?? 0) + 1);
      syntaxes.add(syntax);
      return kind;
    }
    return undefined;
  }

  private readInside(text: Passage, envelope: Envelope, outer: string): boolean {
    if (this.textDepth >= DEEPEST_TEXT) return false;
    this.textDepth++;
    const isExport = outer === 'HAR' || outer.endsWith('export');
    const read = readText(text, envelope).found.filter((found) =>
      this.readFound({ ...found, syntax: isExport ? outer : `${found.syntax} in a string` }),
    );
    this.textDepth--;
    return read.length > 0;
  }
}

function joinNeighbours(spans: Span[], text: string): Span[] {
  const joined: Span[] = [];
  const nonSpace = /\S|$/g;
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    nonSpace.lastIndex = last?.end ?? 0;
    if (last && nonSpace.exec(text)!.index >= span.start) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }
  return joined;
}
