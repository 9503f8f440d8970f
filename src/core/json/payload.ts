import { equal } from './exact';
import { JsonNode, type Place } from './node';
import { impliedPassage, fullSpan, type Passage, type Span } from './passage';
import { isSyntaxError, type JsonSyntaxError } from './scan';

/** Markers of a truncated text. Dots in the middle do not count, because the model may have written them. */
const SHORTENED =
  /^\s*[{[]?\s*(?:\.\.\.|…)\s*[}\]]?\s*$|(?:\.\.\.|…)$|[[(<]truncated\b|[_. ]truncated(?: \d+ \w+)?[\])>]|litellm_truncated|\d more characters/i;

/**
 * A value that should be JSON, as it was sent: inline, or as text that may be invalid.
 * Text is parsed on first use, so comparing a repeated call costs only one string comparison.
 */
export class Payload implements Place {
  private parsed: JsonNode | JsonSyntaxError | undefined;

  private constructor(
    private readonly source: JsonNode | Passage,
    private readonly isKnownPartial: boolean,
  ) {}

  static inline(node: JsonNode): Payload {
    return new Payload(node, false);
  }

  /** `hasGap` means that the log or the paste, not the sender, omitted part of the text. */
  static text(passage: Passage, hasGap = false): Payload {
    return new Payload(passage, hasGap);
  }

  /** For a field that contains either JSON text in a string or the value itself. */
  static of(node: JsonNode): Payload {
    const content = node.content();
    return content ? Payload.text(content, node.hasGap()) : Payload.inline(node);
  }

  /** The `{}` used for absent arguments. If their owner has a gap, the arguments may be in that gap. */
  static empty(owner: Place): Payload {
    const node = JsonNode.parse(impliedPassage('{}', owner)) as JsonNode;
    return new Payload(node, owner instanceof JsonNode && owner.hasGap());
  }

  /** The text that contained the value. Undefined if the value was inline. */
  get rawText(): Passage | undefined {
    return this.source instanceof JsonNode ? undefined : this.source;
  }

  /** Whether this is only the `{}` used for absent arguments. */
  get isAbsent(): boolean {
    return this.source instanceof JsonNode && !this.source.parent && this.source.text === '{}';
  }

  /** The value, unless the text is not JSON. */
  get node(): JsonNode | undefined {
    const parsed = this.parse();
    return isSyntaxError(parsed) ? undefined : parsed;
  }

  /** Why the text is not JSON. The offset is relative to `passage`. */
  get syntaxError(): JsonSyntaxError | undefined {
    const parsed = this.parse();
    return isSyntaxError(parsed) ? parsed : undefined;
  }

  /** The value's text as it was sent. */
  get passage(): Passage {
    return this.source instanceof JsonNode ? this.source.passage() : this.source;
  }

  /** Whether the paste omits part of the value, so that it cannot be validated. */
  get hasGap(): boolean {
    if (this.isKnownPartial) return true;
    if (this.source instanceof JsonNode) return this.source.hasGap();
    return this.syntaxError !== undefined && SHORTENED.test(this.source.text);
  }

  span(): Span {
    return fullSpan(this.passage);
  }

  /** Whether both have the same text or the same value. */
  equals(other: Payload): boolean {
    if (this.rawText && this.rawText.text === other.rawText?.text) return true;
    return this.node !== undefined && equal(this.node.exact, other.node?.exact);
  }

  private parse(): JsonNode | JsonSyntaxError {
    return this.source instanceof JsonNode ? this.source : (this.parsed ??= JsonNode.parse(this.source));
  }
}
