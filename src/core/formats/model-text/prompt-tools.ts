import { jsonIn } from '../../json/embedded';
import type { JsonNode } from '../../json/node';
import { impliedPassage, slice, type Passage } from '../../json/passage';
import { scanText } from '../../read';
import { defineTool } from '../common/definitions';
import { hasShape, listOf } from '../common/fields';
import type { Step, Tool } from '../events';
import { isTool, readTool } from '../openai-chat/messages';
import { gemmaToJson } from './literal-body';
import { harmonyDeclarations, xmlDeclarations } from './prompt-schemas';

const GEMMA_DECLARATION =
  /declaration:([\w.-]{1,130})(\{(?:(?!declaration:)[^])*?\})(?=<tool\|>|<end_function_declaration>)/g;

/** The OpenAI-style definitions in a node, which is one definition or a list. */
export function toolsIn(node: JsonNode | undefined): Tool[] {
  return listOf(node).flatMap((item) => (hasShape(item.value, isTool) ? readTool('model-text', item) : []));
}

function gemmaTools(prompt: Passage): Tool[] {
  return [...prompt.text.matchAll(GEMMA_DECLARATION)].flatMap(({ index, 0: whole, 1: name, 2: body = '' }) => {
    const node = jsonIn(gemmaToJson(slice(prompt, index + whole.length - body.length, index + whole.length)));
    const schema = node?.object('parameters');
    const input = schema && { node: schema, field: 'parameters', dialect: 'gemini' as const };
    return node ? defineTool('model-text', node, node, { name, input }) : [];
  });
}

function declaredTools(prompt: Passage): Tool[] {
  return [...xmlDeclarations(prompt.text), ...harmonyDeclarations(prompt.text)].flatMap(({ start, end, definition }) =>
    toolsIn(jsonIn(impliedPassage(JSON.stringify(definition), { span: () => prompt.span(start, end) }))),
  );
}

/** The definitions that a chat template wrote into the turns before the model's first. */
export function toolsInPrompt(steps: readonly Step[]): Tool[] {
  const tools: Tool[] = [];
  for (const step of steps) {
    if (step.type !== 'text' || (step.role !== 'system' && step.role !== 'user')) break;
    tools.push(...gemmaTools(step.text), ...declaredTools(step.text));
    scanText(step.text, ({ node }) => {
      for (const tool of toolsIn(node)) tools.push(tool);
      return true;
    });
  }
  return tools;
}
