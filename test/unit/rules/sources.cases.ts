import { asking, serving } from './table';

const [listing, call] = serving({ port: 'Brest' });
const [request] = asking({});
const providerError = (message, param) => ({ error: { message, type: 'invalid_request_error', param } });

export default [
  {
    title: 'a document with a missing comma',
    input: [JSON.stringify(request).replace('"local",', '"local" ')],
    findings: [{ severity: 'warning', rule: 'source/broken', underlined: '"' }],
  },
  {
    title: 'a value that a printer left out',
    input: [`{ method: 'tools/call', params: { name: 'tide', arguments: [Object] } }`],
    findings: [{ severity: 'note', rule: 'source/elided', underlined: '[Object]' }],
  },
  {
    title: 'a document that is cut off',
    input: [JSON.stringify(call).slice(0, -5)],
    findings: [{ severity: 'note', rule: 'source/cut-off', underlined: 's' }],
  },
  {
    title: 'a log without payloads',
    input: ['2026-03-01T10:00:00.000Z [sea] [info] Message from client: method="tools/call" id=6 params'],
    findings: [
      {
        severity: 'note',
        rule: 'source/no-payloads',
        underlined: 'Message from client: method="tools/call" id=6 params',
      },
    ],
  },
  {
    title: 'text between JSON-RPC lines',
    input: [listing, 'Ready', call],
    findings: [{ severity: 'warning', rule: 'source/stray-stdout', underlined: 'Ready' }],
  },
  {
    title: 'a provider error without its request',
    input: [providerError('Invalid value.', 'tools[3].function.name')],
    findings: [{ severity: 'error', rule: 'provider-error/unresolved', underlined: '"Invalid value."' }],
  },
];
