import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { isObject, type Json } from '../../json/value';
import { defineTool, schemaAt } from '../common/definitions';
import { field, hasShape, listOf, stringAt, type ShapeTest } from '../common/fields';
import { callStep, messageSteps, resultStep, roleOf, textOf, textSteps } from '../common/steps';
import type { Role, Step, Tool } from '../events';
import { recordFormat, type ReaderHost, type RecordReader } from '../format';
import { TranscriptWriter } from './writer';

const CHANNELS = new Set<Json | undefined>(['analysis', 'commentary', 'final']);
const BUILTIN = /^(?:python|browser|container)\b/;

const isMessage: ShapeTest = ({ channel, recipient, content, role, author }) =>
  (CHANNELS.has(channel) || (typeof recipient === 'string' && recipient.startsWith('functions.'))) &&
  content !== undefined &&
  (role !== undefined || isObject(author));

const toolName = (address: string): string => address.replace(/^functions\./, '');

/** A developer message has its tools by namespace. */
function toolsIn(message: JsonNode): Tool[] {
  const namespaces = message.items('content').flatMap((part) => part.object('tools')?.children() ?? []);
  return namespaces.flatMap((namespace) =>
    (BUILTIN.test(String(namespace.key)) ? [] : namespace.items('tools'))
      .flatMap((tool) => defineTool('harmony', tool, tool, { input: schemaAt(field(tool, 'parameters')) }))
      .map((tool) => ({ ...tool, name: toolName(`${namespace.key}.${tool.name}`) })),
  );
}

function readPart(part: JsonNode, role: Role): Step[] {
  return textSteps(role, field(part, 'text') ?? field(part, 'instructions') ?? field(part, 'model_identity'));
}

function readMessage(message: JsonNode): Step[] {
  const author = message.object('author') ?? message;
  const [role = 'user', recipient] = [stringAt(author, 'role'), stringAt(message, 'recipient')];
  const content = field(message, 'content');
  if (role === 'tool' || role.includes('.'))
    return [resultStep(message, undefined, toolName(stringAt(author, 'name') ?? role), content)];
  if (role !== 'assistant' || recipient === undefined || recipient === 'all') {
    const isReasoning = stringAt(message, 'channel') === 'analysis';
    return messageSteps(message, isReasoning ? 'reasoning' : roleOf(role), content, readPart);
  }
  const text = textOf(content);
  const inline = content ? Payload.inline(content) : Payload.empty(message);
  const written = text ? Payload.text(text, content?.hasGap()) : inline;
  return [callStep(message, undefined, toolName(recipient), written, BUILTIN.test(recipient) ? 'builtin' : 'function')];
}

class HarmonyReader implements RecordReader {
  /** For messages that are pasted one by one. */
  private loose: TranscriptWriter | undefined;

  constructor(private readonly host: ReaderHost) {}

  read(node: JsonNode, value: { messages?: Json }): string | undefined {
    const messages = Array.isArray(value.messages) ? node.get('messages') : undefined;
    if (messages) return this.readList(messages);
    if (!hasShape(node.value, isMessage)) return undefined;
    this.write((this.loose ??= new TranscriptWriter('harmony', this.host)), node);
    return 'message';
  }

  readList(list: JsonNode): string | undefined {
    if (!hasShape(list.value, isMessage)) return undefined;
    this.write(new TranscriptWriter('harmony', this.host), list);
    return 'conversation';
  }

  flush(): void {
    this.loose = undefined;
  }

  private write(writer: TranscriptWriter, messages: JsonNode): void {
    for (const message of listOf(messages)) {
      const location = this.host.locate(message);
      writer.declare(location, toolsIn(message), true);
      writer.add(location, readMessage(message));
    }
  }
}

/** The JSON form of gpt-oss conversations. */
export const harmony = recordFormat('harmony', 'Harmony', (host) => new HarmonyReader(host));
