import type { IncomingHttpHeaders } from 'node:http';
import { isObject } from '../../core/json/value';
import type { RecordFields } from '../../core/read/record-format';
import { isJsonContainer } from '../json-text';
import { LineSplitter, MessageBuffer, TOO_LARGE } from './buffers';
import { recordedSession } from './credentials';

/** Writes one record of an HTTP message. */
export type WriteRecord = (content: string, fields?: Partial<RecordFields>) => void;

/** Turns the decompressed bytes of a body into records. */
export interface BodyRecorder {
  add(chunk: Buffer): void;
  end(): void;
}

/** Writes one record at the end. Of a body that is not text, such as an upload or a form, only the headers are kept. */
class WholeBody implements BodyRecorder {
  private readonly buffer = new MessageBuffer();

  constructor(
    private readonly write: WriteRecord,
    private readonly isText: boolean,
  ) {}

  add(chunk: Buffer): void {
    this.buffer.add(chunk);
  }

  end(): void {
    const text = this.buffer.take();
    if (text === undefined) this.write('', this.isText ? { omitted: TOO_LARGE } : {});
    // `curl -d` sends JSON with the content type of a form.
    else this.write(this.isText || isJsonContainer(text) ? text : '');
  }
}

/** A model's event can also have the word, inside a call's arguments. */
function isJsonRpc(data: string): boolean {
  return (
    data.includes('"jsonrpc"') &&
    isJsonContainer(data) &&
    [JSON.parse(data) as unknown].flat().some((item) => isObject(item) && 'jsonrpc' in item)
  );
}

/** An MCP stream may stay open for hours, so each of its messages is written at once. A model's stream is one record. */
class EventStream implements BodyRecorder {
  private readonly lines = new LineSplitter((line) => this.addLine(line));
  private readonly event = new MessageBuffer();
  /** The events so far. Undefined once the stream is known to be MCP's. */
  private whole: WholeBody | undefined;
  private session: Pick<RecordFields, 'session_id'> = {};

  constructor(private readonly write: WriteRecord) {
    this.whole = new WholeBody(write, true);
  }

  add(chunk: Buffer): void {
    this.whole?.add(chunk);
    this.lines.add(chunk);
  }

  end(): void {
    this.lines.end();
    this.endEvent();
    this.whole?.end();
  }

  private addLine(line: string | undefined): void {
    if (line === undefined) this.write('', { omitted: TOO_LARGE });
    else if (line.trim() === '') this.endEvent();
    else this.event.add(Buffer.from(line));
  }

  private endEvent(): void {
    const event = this.event.take() ?? '';
    const data = event.match(/(?<=(?:^|\n)data:)[^\r\n]*/g)?.join('\n');
    if (/^event: ?endpoint\s*$/m.test(event)) {
      // In the HTTP+SSE transport, only this event names the session.
      this.session = { session_id: recordedSession({}, data) };
      this.whole = undefined;
    } else if (data && isJsonRpc(data)) {
      this.write(data, this.session);
      this.whole = undefined;
    }
  }
}

export function bodyRecorder(headers: IncomingHttpHeaders, write: WriteRecord): BodyRecorder {
  const type = headers['content-type'] ?? '';
  return /^text\/event-stream/i.test(type) ? new EventStream(write) : new WholeBody(write, /^text\/|json/i.test(type));
}
