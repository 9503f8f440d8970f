import type { JsonNode } from '../json/node';
import type { Envelope, Found } from '../read/reading';
import type { Emit } from './events';
import { FORMATS } from './index';

/** Hands one run's documents to the formats that know them. */
export class Dispatcher {
  private readonly readers;

  constructor(emit: Emit) {
    this.readers = FORMATS.map((format) => ({ label: format.label, reader: format.open(emit) }));
  }

  /** Calls `onRead` with a name for each thing recognised in the document, and says whether there was any. */
  read({ node, envelope }: Found, onRead: (name: string) => void): boolean {
    return this.readNode(node, envelope, onRead);
  }

  endSource(): void {
    for (const { reader } of this.readers) reader.flush?.();
  }

  private readNode(node: JsonNode, envelope: Envelope, onRead: (name: string) => void): boolean {
    for (const { label, reader } of this.readers) {
      const kind = reader.read(node, envelope);
      if (kind === undefined) continue;
      onRead(`${label} ${kind}`);
      return true;
    }
    return node.children().filter((child) => this.readNode(child, envelope, onRead)).length > 0;
  }
}
