import { getOrCreate } from '../../collections';
import type { FormatId } from '../events';
import type { ReaderHost } from '../format';
import { hasCall, mainMessage, readModelSpans, type ModelSpan } from './model-span';
import { standaloneCall, ToolResults } from './tool-span';
import type { TraceSpan } from './span';

function byTime(a: TraceSpan | undefined, b: TraceSpan | undefined): number {
  const [first, second] = [a?.order ?? '', b?.order ?? ''];
  return Number(first > second) - Number(first < second);
}

/** Collects the spans of a source, because exports list them in any order, and reads them when the source ends. */
export class TraceCollector {
  /** By trace id and span id. An export may have a span twice. */
  private readonly traces = new Map<string | undefined, Map<unknown, TraceSpan>>();

  constructor(
    private readonly format: FormatId,
    private readonly host: ReaderHost,
  ) {}

  add(span: TraceSpan): void {
    const spans = getOrCreate(this.traces, span.traceId, () => new Map<unknown, TraceSpan>());
    const key = `${span.kind} ${span.id ?? spans.size}`;
    if (span.output || !spans.get(key)?.input) spans.set(key, span);
  }

  flush(): void {
    const traces = [...this.traces.values()].map((spans) => [...spans.values()].sort(byTime));
    // A later trace of a thread repeats the calls of an earlier one.
    for (const spans of traces.sort(([a], [b]) => byTime(a, b))) this.readTrace(spans);
    this.traces.clear();
  }

  private readTrace(spans: TraceSpan[]): void {
    const { host, format } = this;
    const modelSpans = readModelSpans(spans, format, host);
    if (modelSpans.size === 0 && spans.some((span) => span.kind === 'parent' && this.readParent(span))) return;
    const results = new ToolResults([...modelSpans.values()]);
    for (const span of spans) {
      const messages = modelSpans.get(span);
      if (messages) {
        this.emitModelSpan(span, messages);
        results.addCalls(messages.reply);
      } else if (span.kind !== 'model' && !results.addResult(span) && span.kind === 'tool') {
        host.emitAt(standaloneCall(span, format), span.location);
      }
    }
  }

  /** Returns whether it has calls. */
  private readParent({ input, output, location }: TraceSpan): boolean {
    const messages = [output, input].flatMap((node) => mainMessage(this.host.eventsIn(node)) ?? []);
    const history = messages.find(hasCall);
    if (history) this.host.emitAt(history, location);
    return history !== undefined;
  }

  private emitModelSpan({ error, location }: TraceSpan, { request, reply }: ModelSpan): void {
    const response = this.host.eventsIn(error).find(({ type }) => type === 'provider-error') ?? reply;
    if (request) this.host.emitAt(request, location);
    if (response) this.host.emitAt(response, location);
  }
}
