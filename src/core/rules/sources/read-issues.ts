import type { Span } from '../../json/passage';
import type { ReadIssue } from '../../read/types';
import type { SourceSummary } from '../../run/run';
import { count, quote } from '../../text';
import type { Finding } from '../finding';
import { strayLines } from './stray-stdout';
import { defineRules } from '../rule';

/** Past this many, one more broken document tells nothing new. */
const MOST_BROKEN = 20;
const WHOLE_CAPTURE: Record<string, string> = {
  JavaScript: 'Print it with console.log(JSON.stringify(value)) to capture it whole.',
  Python: 'Print it with value.model_dump_json() or json.dumps(value) to capture it whole.',
  Ruby: 'Print it with puts JSON.generate(value) to capture it whole.',
  log: 'The logger shortens long messages: raise its limit, or export MCP traffic from the MCP Inspector.',
};
const TO_STDERR = 'A stdio server must write only JSON-RPC to stdout: send logs to stderr.';

const at = (span: Span): Finding['place'] => ({ span: () => span });
const others = (amount: number, noun: string): string =>
  amount > 1 ? ` (and ${count(amount - 1, `more ${noun}`)})` : '';

/** What to say of a log that names messages and leaves out their contents. */
export function describeMissingPayloads(client: string): string {
  const remedy =
    client === 'VS Code'
      ? "Set the log level of the server's Output channel to Trace and run it again."
      : 'Run the call in the MCP Inspector and paste its export.';
  return `This log of ${client} holds no payloads, so there are no arguments or results to check. ${remedy}`;
}

function gapMessage(name: string, { kind, detail, syntax = '' }: ReadIssue, amount: number): string {
  const where = others(amount, 'document');
  if (kind === 'cut')
    return `A document in ${name} is cut off${where}, so what it lacks is not checked. Paste it to its end.`;
  if (kind === 'code') {
    return `${name} has the code ${quote(detail)} in place of a value${where}, so that value is not checked. Paste the request as it was sent.`;
  }
  const remedy = WHOLE_CAPTURE[syntax] ?? 'Paste it whole to get a verdict.';
  return `${name} has ${quote(detail)} in place of part of a value${where}, so that value is not checked. ${remedy}`;
}

function* remarksOn({ name, issues, readAs }: SourceSummary): Iterable<Finding> {
  const of = (kind: ReadIssue['kind']): ReadIssue[] => issues.filter((remark) => remark.kind === kind);
  for (const { detail, span } of of('broken').slice(0, MOST_BROKEN)) {
    const message = `A document in ${name} is not well formed: ${detail}. What could be read of it was checked.`;
    yield { rule: 'source/broken', severity: 'warning', message, place: at(span) };
  }
  for (const kind of ['elided', 'code', 'cut'] as const) {
    const all = of(kind);
    if (!all[0]) continue;
    const rule = kind === 'cut' ? 'source/cut-off' : 'source/elided';
    yield { rule, severity: 'note', message: gapMessage(name, all[0], all.length), place: at(all[0].span) };
  }
  // Claude Desktop still logs some messages whole. The lines of the others also stand in logs that have every payload.
  const silent = of('no-payload').find(({ detail }) => readAs.size === 0 || detail === 'Claude Desktop');
  if (silent) {
    const message = describeMissingPayloads(silent.detail);
    yield { rule: 'source/no-payloads', severity: 'note', message, place: at(silent.span) };
  }
}

function* strayOutput(source: SourceSummary): Iterable<Finding> {
  const rule = 'source/stray-stdout';
  const logged = source.issues.filter(({ kind }) => kind === 'stray');
  const complaint = logged.find(({ detail }) => detail) ?? logged[0];
  if (complaint) {
    const text = complaint.detail ? quote(complaint.detail, 100) : 'text that is not JSON-RPC';
    const message = `The client's log says that the server wrote ${text} to stdout${others(logged.length, 'line')}. ${TO_STDERR}`;
    yield { rule, severity: 'warning', message, place: at(complaint.span) };
  }
  const lines = strayLines(source);
  if (lines[0]) {
    const text = quote(source.text.slice(lines[0].start, lines[0].end), 100);
    const message = `${text} stands among the server's JSON-RPC output${others(lines.length, 'line')}. ${TO_STDERR}`;
    yield { rule, severity: 'warning', message, place: at(lines[0]) };
  }
}

export const sources = defineRules<string>({
  phase: 'source',
  rules: {
    'source/broken': { severity: 'warning' },
    'source/elided': { severity: 'note' },
    'source/cut-off': { severity: 'note' },
    'source/no-payloads': { severity: 'note' },
    'source/stray-stdout': { severity: 'warning' },
  },
  *check(run) {
    for (const source of run.sources) {
      yield* remarksOn(source);
      yield* strayOutput(source);
    }
  },
});
