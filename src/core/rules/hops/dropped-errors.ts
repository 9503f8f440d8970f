import { serverFailure } from '../explain/error-text';
import { describeCall, quoteAtEnd } from '../explain/wording';
import { defineRules } from '../rule';

const MENTIONS_FAILURE = /error|fail|exception|invalid|denied|refused|unable|cannot|could not/i;

export const droppedErrors = defineRules({
  phase: 'hop',
  needs: 'mcp',
  rules: { 'hops/error-dropped': { severity: 'warning' } },
  *check({ calls }) {
    for (const call of calls) {
      if (!call.server?.result || !call.model?.result) continue;
      const error = serverFailure(call.server.result)?.trim();
      const { isError, content, node } = call.model.result;
      if (error === undefined || isError) continue;
      const given = content?.passage.text ?? '';
      const hasErrorFlag = isError === false;
      if (!hasErrorFlag && MENTIONS_FAILURE.test(given.slice(0, 400))) continue;
      const isTextKept = error !== '' && given.includes(error.slice(0, 40));
      const flag = call.server.result.kind === 'result' ? 'isError' : 'a failed task';
      const signal = call.server.result.kind === 'protocol-error' ? 'a protocol error' : flag;
      const advice = hasErrorFlag
        ? "Set the result's error flag."
        : 'This format has no error flag, so say in the text that the call failed.';
      yield {
        rule: 'hops/error-dropped',
        severity: !hasErrorFlag && isTextKept ? 'note' : undefined,
        message: `The server answered ${describeCall(call)} with ${signal}, but the host passed it to the model as a success${quoteAtEnd(given)} ${advice}`,
        call,
        part: 'result',
        place: node,
      };
    }
  },
});
