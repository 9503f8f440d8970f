import { describeFault } from '../json/describe-fault';
import { JsonDocument } from '../json/document';
import { JsonNode } from '../json/node';
import type { Passage } from '../json/passage';
import { isFault } from '../json/scan';
import { Refusal } from '../limits';
import type { Envelope, Reading } from './reading';

const NO_ENVELOPE: Envelope = {};

/** Finds every JSON document in a text, and says what else was there. */
export function readText(passage: Passage): Reading {
  const { text } = passage;
  const reading: Reading = { found: [], remarks: [], passedOver: [] };
  const opening = /\{\s*["}]|\[\s*[{["\]]/g;
  let readUpTo = 0;
  const passOver = (end: number): void => {
    if (/\S/.test(text.slice(readUpTo, end))) reading.passedOver.push(passage.span(readUpTo, end));
  };
  for (let match; (match = opening.exec(text));) {
    const document = JsonDocument.at(passage, match.index);
    if (isFault(document)) {
      const detail = describeFault(text, document);
      if (document.kind === 'too-deep') throw new Refusal(`The JSON cannot be read: ${detail}.`);
      reading.remarks.push({ kind: 'broken', detail, span: passage.span(document.offset, document.offset + 1) });
      opening.lastIndex = document.offset;
    } else {
      passOver(match.index);
      reading.found.push({ node: JsonNode.root(document), syntax: 'JSON', envelope: NO_ENVELOPE });
      readUpTo = opening.lastIndex = match.index + document.passage.text.length;
    }
  }
  passOver(text.length);
  return reading;
}
