import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { parseIfJsonText } from '../common/definitions';
import { textArguments } from '../common/arguments';
import { firstField, hasOnly, hasShape, listOf, looksLikeSchema, type ShapeTest } from '../common/fields';
import { callStep, textSteps } from '../common/steps';
import type { Role, Step } from '../events';
import type { Format } from '../format';
import { toolsIn } from './prompt-tools';
import { promptRequest, rawReply } from './raw-text';
import { toolTurn } from './results';

const ROLES = new Map<string | undefined, Role>([
  ['system', 'system'],
  ['gpt', 'assistant'],
  ['assistant', 'assistant'],
]);

const isTurn: ShapeTest = ({ from, value }) => typeof from === 'string' && typeof value === 'string';

/** Llama writes its call with no marker. */
const isLlamaCall: ShapeTest = (value) =>
  typeof value.name === 'string' &&
  isObject(value.parameters) &&
  !looksLikeSchema(value.parameters) &&
  hasOnly(value, 'name', 'parameters');

function readTurn(turn: JsonNode): Step[] {
  const [from, value] = [turn.string('from'), turn.get('value')];
  const text = value?.content();
  if (text && /^(?:tool|observation|function_response)$/.test(from ?? '')) return toolTurn(text);
  // LLaMA-Factory gives calls a role of their own, so they are not text.
  if (from !== 'function_call') return textSteps(ROLES.get(from) ?? 'user', value);
  return listOf(parseIfJsonText(value)).map((call) =>
    callStep(call, undefined, call.string('name'), textArguments(call.content() ? call : call.get('arguments'), call)),
  );
}

/** Rows in the ShareGPT form. Text that is in no document is read by `RawTextReader`. */
export const modelText: Format = {
  id: 'model-text',
  label: 'Model',
  traits: { isInputSchemaOptional: true, acceptsUnpaired: true, resultPosition: 'anywhere' },
  open: (emit) => ({
    read(node) {
      if (!isObject(node.value)) return undefined;
      if (!node.parent && isLlamaCall(node.value)) {
        emit(rawReply(node.passage()));
        return 'output';
      }
      if (!hasShape(node.value.conversations, isTurn)) return undefined;
      const steps = [...textSteps('system', node.get('system')), ...node.items('conversations').flatMap(readTurn)];
      const tools = toolsIn(parseIfJsonText(firstField(node, 'tools', 'functions')));
      emit(promptRequest(node, steps, tools.length > 0 ? tools : undefined));
      return 'training row';
    },
  }),
};
