import { equal } from './exact';
import { JsonNode, type Place } from './node';
import { impliedPassage, fullSpan, type Passage, type Span } from './passage';
import { isSyntaxError, type JsonSyntaxError } from './scan';

/** What a logger or a person leaves where they shortened a text. Dots in the middle of it may be the model's own. */
const SHORTENED =
  /^\s*[{[]?\s*(?:\.\.\.|…)\s*[}\]]?\s*$|(?:\.\.\.|…)$|[[(<]truncated\b|[_. ]truncated(?: \d+ \w+)?[\])>]|litellm_truncated|\d more characters/i;

/**
 * A value that should be JSON, as it travelled: inline, or as text that may not parse.
 * Text is parsed on first use, so an echo of a known call costs one string comparison.
 */
export class Payload implements Place {
  private constructor(
    /** The text that carried the value. Undefined when it was inline. */
    readonly rawText: Passage | undefined,
    private parsed: JsonNode | JsonSyntaxError | undefined,
    private readonly isKnownPartial: boolean,
  ) {}

  static inline(node: JsonNode): Payload {
    return new Payload(undefined, node, false);
  }

  /** `hasGap` says that the capture, not the sender, left part of the text out. */
  static text(passage: Passage, hasGap = false): Payload {
    return new Payload(passage, undefined, hasGap);
  }

  /** For a field that holds JSON text when it is a string, and the value itself otherwise. */
  static of(node: JsonNode): Payload {
    const content = node.content();
    return content ? Payload.text(content, node.hasGap()) : Payload.inline(node);
  }

  /** The `{}` that absent arguments stand for. Where the paste left part of their owner out, they may not be absent. */
  static empty(owner: Place): Payload {
    const node = JsonNode.parse(impliedPassage('{}', owner)) as JsonNode;
    return new Payload(undefined, node, owner instanceof JsonNode && owner.hasGap());
  }

  /** Whether it is only the `{}` that stands for absent arguments. */
  get isAbsent(): boolean {
    return !this.rawText && !this.node!.parent && this.node!.text === '{}';
  }

  /** The value, unless the text is not JSON. */
  get node(): JsonNode | undefined {
    const parsed = this.parse();
    return isSyntaxError(parsed) ? undefined : parsed;
  }

  /** Why the text is not JSON. The offset counts in `passage`. */
  get syntaxError(): JsonSyntaxError | undefined {
    const parsed = this.parse();
    return isSyntaxError(parsed) ? parsed : undefined;
  }

  /** The value's text as it was sent. */
  get passage(): Passage {
    return this.rawText ?? this.node!.passage();
  }

  /** Whether the paste left part of it out, so that no verdict on it can be fair. */
  get hasGap(): boolean {
    if (this.isKnownPartial) return true;
    return this.rawText ? this.syntaxError !== undefined && SHORTENED.test(this.rawText.text) : this.node!.hasGap();
  }

  span(): Span {
    return fullSpan(this.passage);
  }

  /** The same text, or the same value. */
  equals(other: Payload): boolean {
    if (this.rawText && this.rawText.text === other.rawText?.text) return true;
    return this.node !== undefined && equal(this.node.exact, other.node?.exact);
  }

  private parse(): JsonNode | JsonSyntaxError {
    return (this.parsed ??= JsonNode.parse(this.rawText!));
  }
}
