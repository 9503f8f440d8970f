import { hasShape } from '../common/fields';
import { wireFormat } from '../common/wire';
import { readTool } from '../openai-chat/messages';
import { isCall, isMessage, readMessage, stopOf } from './messages';
import { isChunk, LangChainStream } from './stream';

export const langChain = wireFormat({
  id: 'langchain',
  label: 'LangChain',
  isRequest: ({ messages }) => hasShape(messages, isMessage),
  readTool: (node) => readTool('langchain', node),
  isItem: (value) => isMessage(value) || isCall(value),
  readItem: readMessage,
  stopOf,
  isStreamEvent: isChunk,
  openStream: (emit) => new LangChainStream('langchain', emit),
});
