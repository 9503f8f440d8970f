import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import type { FormatId } from '../events';
import type { ReaderHost, RecordReader } from '../format';
import { TraceCollector } from './collector';
import type { TraceSpan } from './span';

/** How one tracing product exports its spans. */
export interface TraceShape {
  format: FormatId;
  /** The product's word for a span. */
  kind: string;
  isSpan(value: JsonObject): boolean;
  readSpan(node: JsonNode, host: ReaderHost, parent?: TraceSpan): TraceSpan;
  childrenOf(node: JsonNode): JsonNode[];
}

export function openTraces(shape: TraceShape, host: ReaderHost): RecordReader {
  const collector = new TraceCollector(shape.format, host);
  const collect = (node: JsonNode, parent?: TraceSpan): void => {
    const span = shape.readSpan(node, host, parent);
    collector.add(span);
    for (const child of shape.childrenOf(node)) collect(child, span);
  };
  return {
    read(node, value) {
      if (!shape.isSpan(value)) return undefined;
      collect(node);
      return shape.kind;
    },
    flush: () => collector.flush(),
  };
}
