import type { JsonNode } from '../../json/node';
import { objectArguments } from '../common/arguments';
import { field, listOf, stringAt } from '../common/fields';
import { callStep, messageSteps, resultsFirst, resultStep, roleOf, textSteps } from '../common/steps';
import type { Role, Step } from '../events';

export function readBlock(block: JsonNode, role: Role = 'assistant'): Step[] {
  const use = field(block, 'toolUse') ?? (block.has('toolUseId') ? block : undefined);
  if (use) {
    const kind = stringAt(use, 'type') === 'server_tool_use' ? 'builtin' : 'function';
    return [
      callStep(use, stringAt(use, 'toolUseId'), stringAt(use, 'name'), objectArguments(field(use, 'input'), use), kind),
    ];
  }
  const result = field(block, 'toolResult');
  if (result) {
    const content = field(result, 'content');
    const json = listOf(content).flatMap((part) => field(part, 'json') ?? []);
    const value = json.length === 1 ? json[0] : content;
    return [
      resultStep(result, stringAt(result, 'toolUseId'), undefined, value, stringAt(result, 'status') === 'error'),
    ];
  }
  const reasoningText = field(block, 'reasoningContent', 'reasoningText', 'text');
  return reasoningText ? textSteps('reasoning', reasoningText) : textSteps(role, field(block, 'text'));
}

export function readMessage(node: JsonNode): Step[] {
  return resultsFirst(
    messageSteps(node, roleOf(stringAt(node, 'role') ?? 'assistant'), field(node, 'content'), readBlock),
  );
}
