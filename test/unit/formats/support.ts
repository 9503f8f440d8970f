import { readRun } from '../../../src/core/run';
import { object, paste } from '../support';

export const TIDE = object({ port: { type: 'string' } }, { required: ['port'] });
export const BREST = { port: 'Brest' };

export const runOf = (...parts) => readRun([{ name: 'paste', text: paste(...parts) }]);

/** Each call as `name arguments`, and ` → result` if it has one. */
export const callsOf = (...parts) =>
  runOf(...parts).calls.map(({ name, arguments: sent, model }) => {
    const result = model?.result;
    const suffix = result ? ` → ${result.isError ? 'error ' : ''}${result.content?.passage.text}` : '';
    return `${name} ${sent.passage.text}${suffix}`;
  });

export const replyOf = (...parts) => runOf(...parts).exchanges.flatMap(({ replies }) => replies)[0];
export const requestOf = (...parts) => runOf(...parts).exchanges[0].request;
