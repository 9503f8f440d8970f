import { JsonNode, type Place } from '../../json/node';
import { fullSpan, type Passage, type Span } from '../../json/passage';
import type { Key } from '../../json/value';
import type { Fragment } from '../events';

function pathTo({ parent, key }: JsonNode): Key[] {
  return parent ? [...pathTo(parent), key] : [];
}

function isAt(node: JsonNode, path: readonly Key[], depth = path.length): boolean {
  return node.parent ? node.key === path[depth - 1] && isAt(node.parent, path, depth - 1) : depth === 0;
}

/**
 * One streamed string. A stream can have a million, so to save memory a fragment keeps only the text of its event.
 * The event is parsed again when a location in it is needed.
 */
export class StreamFragment implements Passage, Fragment {
  readonly text: string;
  /** The event's text if the event is a separate document, or else the event's node. */
  private readonly source: Passage | JsonNode;
  private readonly path: readonly Key[];
  private content: Passage | undefined;

  constructor(node: JsonNode, event: JsonNode, previous: StreamFragment | undefined) {
    this.text = node.value as string;
    this.source = event.parent ? event : event.document.passage;
    this.path = previous && isAt(node, previous.path) ? previous.path : pathTo(node);
    this.content = event.parent && node.content();
  }

  get event(): Place {
    const { source } = this;
    return source instanceof JsonNode ? source : { span: () => fullSpan(source) };
  }

  span(start: number, end: number): Span {
    this.content ??= this.path
      .reduce((node, key) => node.get(key)!, JsonNode.parse(this.source as Passage) as JsonNode)
      .content()!;
    return this.content.span(start, end);
  }
}
