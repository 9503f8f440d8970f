import type { Span } from '../../json/passage';
import { skipSpace } from '../../json/tokens';
import { lineEnd } from '../../read/cursor';
import { RECORDING } from '../../read/recording';
import type { Run, SourceSummary } from '../../run/run';
import { quote } from '../../text';
import { andMore } from '../explain/wording';
import { defineRules } from '../rule';

const SHELL_COMMAND =
  /^(?:[\w@:~/.()[\] -]{0,80}[$%❯]|PS [^>]{1,80}>) \S|^[A-Z]:\\[^>]{0,120}>\S|^(?:npx|node|uvx?|python3?|docker run|echo|printf) \S/;
const NOT_A_SERVER = /\b(?:curl|tail|grep|jq)\b|\bcat [^|]*$/;
/** What a person writes between messages: labels, comments, separator lines, arrows and dots. */
const ANNOTATION =
  /^(?:\/\/|#|<!--|<-|←|\(.*\)$|[-=*_.…<>→←,[\]\s]+$|\^[CD]$|\[?stderr\b|EOF$|\*\*\w.*\*\*$|-{2,} std\w+ -{2,}$)|:\**$/i;
const LABEL =
  /^\W*(?:(?:server|client|first|second|next|tool|mcp|actual|expected) )?(?:request|response|client|server|result)s?\W*$/i;
const CLIPPED_MESSAGE = /^\{"(?:result|method|error|id)":.*[^}]$/;
const NARRATION = /^(?:and|when|if|but|then|so|the|this|here|now|after|which|I|it|we|my)\b/i;
/** Keeps the search for the start of a command linear. */
const MAX_COMMAND_LINES = 20;
/** Some parsers quote only this many characters of a line. */
const QUOTED_LENGTH = 10;
const ADVICE = 'A stdio server must write only JSON-RPC to stdout: send logs to stderr.';

function isBareMessage(line: string): boolean {
  return line.startsWith('{') && line.trimEnd().endsWith('}') && /"jsonrpc" ?:/.test(line);
}

/** The start of the line at `at`, or of the earlier line that it continues. */
function commandStart(text: string, at: number): number {
  let start = text.lastIndexOf('\n', at) + 1;
  for (
    let lines = 0;
    lines < MAX_COMMAND_LINES && /[\\|]\r?\n$/.test(text.slice(Math.max(start - 3, 0), start));
    lines++
  ) {
    start = text.lastIndexOf('\n', start - 2) + 1;
  }
  return start;
}

/** `startsParagraph` is true after an empty line, where a person's own sentences are likely. */
function isServerOutput(line: string, startsParagraph: boolean): boolean {
  if (line === '' || ANNOTATION.test(line) || LABEL.test(line) || CLIPPED_MESSAGE.test(line)) return false;
  return !(startsParagraph && NARRATION.test(line));
}

/** The lines that a server printed, in skipped text that is at a position where only its stdout can be. */
function strayIn(text: string, span: Span): Span[] {
  const next = skipSpace(text, span.end);
  const startsLine = text[next - 1] === '\n' || /\w\.{0,3}$/.test(text.slice(Math.max(next - 4, 0), next));
  if (text[next] !== '{' || !startsLine || !isBareMessage(text.slice(next, lineEnd(text, next)))) return [];
  const before = text.slice(0, span.start).trimEnd();
  let isOutput = isBareMessage(before.slice(before.lastIndexOf('\n') + 1));
  // A command may start before the skipped text, because the JSON that it pipes in was read as a document.
  const start = isOutput ? span.start : commandStart(text, span.start);
  let isContinued = false;
  let stray: Span[] = [];
  let startsParagraph = /\n\s*\n/.test(text.slice(before.length, start));
  for (let at = start, end; at < next; at = end + 1) {
    const written = text.slice(at, (end = Math.min(lineEnd(text, at), next))).trimEnd();
    const line = written.trimStart();
    const isCommand = SHELL_COMMAND.test(line);
    if (line.startsWith('```')) [isOutput, stray] = [false, []];
    else if (isCommand) [isOutput, stray] = [!NOT_A_SERVER.test(line), []];
    else if (isOutput && !isContinued && isServerOutput(line, startsParagraph))
      stray.push({ source: span.source, start: at, end: at + written.length });
    startsParagraph = line === '';
    isContinued = (isCommand || isContinued) && /[\\|]$/.test(line);
  }
  return stray;
}

/** Text between bare JSON-RPC lines, or between a shell command and its JSON-RPC output. */
function strayLines({ text, skipped }: SourceSummary): Span[] {
  // Checking each line once keeps this linear when a line has many documents.
  let lastEnd = -1;
  return skipped.flatMap((span) => {
    if (span.end < lastEnd) return [];
    lastEnd = lineEnd(text, span.end);
    return strayIn(text, span);
  });
}

export const strayStdout = defineRules({
  phase: 'source',
  rules: { 'source/stray-stdout': { severity: 'warning' } },
  *check({ sources }: Pick<Run, 'sources'>) {
    for (const source of sources) {
      const logged = source.issues.filter(({ kind }) => kind === 'stray');
      const quoted = logged.filter(({ detail }) => detail);
      const entry = quoted[0] ?? logged[0];
      const others = new Set(quoted.map(({ detail }) => detail.slice(0, QUOTED_LENGTH))).size - 1;
      if (entry) {
        const text = entry.detail ? quote(entry.detail, 100) : 'text that is not JSON-RPC';
        const subject = entry.syntax === RECORDING ? 'The server' : "The client's log says that the server";
        const message = `${subject} wrote ${text} to stdout${andMore(others, 'line')}. ${ADVICE}`;
        yield { rule: 'source/stray-stdout', message, place: { span: () => entry.span } };
      }
      const [first, ...rest] = strayLines(source);
      if (!first) continue;
      const text = quote(source.text.slice(first.start, first.end), 100);
      const message = `${text} appears in the server's JSON-RPC output${andMore(rest.length, 'line')}. ${ADVICE}`;
      yield { rule: 'source/stray-stdout', message, place: { span: () => first } };
    }
  },
});
