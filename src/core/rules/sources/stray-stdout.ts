import type { Span } from '../../json/passage';
import { skipSpace } from '../../json/tokens';
import { lineEnd } from '../../read/cursor';
import type { SourceSummary } from '../../run/run';

const SHELL_COMMAND =
  /^(?:[\w@:~/.()[\] -]{0,80}[$%❯]|PS [^>]{1,80}>) \S|^[A-Z]:\\[^>]{0,120}>\S|^(?:npx|node|uvx?|python3?|docker run|echo|printf) \S/;
const NOT_A_SERVER = /\b(?:curl|tail|grep|jq)\b|\bcat [^|]*$/;
/** What a person writes between messages: labels, comments, rules, arrows and dots. */
const ANNOTATION =
  /^(?:\/\/|#|<!--|<-|←|\(.*\)$|[-=*_.…<>→←,[\]\s]+$|\^[CD]$|\[?stderr\b|EOF$|\*\*\w.*\*\*$|-{2,} std\w+ -{2,}$)|:\**$/i;
const LABEL =
  /^\W*(?:(?:server|client|first|second|next|tool|mcp|actual|expected) )?(?:request|response|client|server|result)s?\W*$/i;
const CLIPPED_MESSAGE = /^\{"(?:result|method|error|id)":.*[^}]$/;
const MOST_COMMAND_LINES = 20;
const NARRATION = /^(?:and|when|if|but|then|so|the|this|here|now|after|which|I|it|we|my)\b/i;

function isBareMessage(line: string): boolean {
  return line.startsWith('{') && line.trimEnd().endsWith('}') && /"jsonrpc" ?:/.test(line);
}

/** The start of the line at `at`, or of the earlier line that it continues. */
function commandStart(text: string, at: number): number {
  let start = text.lastIndexOf('\n', at) + 1;
  for (
    let lines = 0;
    lines < MOST_COMMAND_LINES && /[\\|]\r?\n$/.test(text.slice(Math.max(start - 3, 0), start));
    lines++
  ) {
    start = text.lastIndexOf('\n', start - 2) + 1;
  }
  return start;
}

/** The lines of a passed-over stretch that a server printed, if the stretch stands where only its stdout can. */
function strayIn(text: string, span: Span): Span[] {
  const next = skipSpace(text, span.end);
  const startsLine = text[next - 1] === '\n' || /\w\.{0,3}$/.test(text.slice(Math.max(next - 4, 0), next));
  if (text[next] !== '{' || !startsLine || !isBareMessage(text.slice(next, lineEnd(text, next)))) return [];
  const before = text.slice(0, span.start).trimEnd();
  let isOutput = isBareMessage(before.slice(before.lastIndexOf('\n') + 1));
  // A command may start before the stretch does, since the JSON that it pipes in was read.
  const start = isOutput ? span.start : commandStart(text, span.start);
  let isContinued = false;
  let stray: Span[] = [];
  let isParagraph = /\n\s*\n/.test(text.slice(before.length, start));
  for (let at = start, end; at < next; at = end + 1) {
    const written = text.slice(at, (end = Math.min(lineEnd(text, at), next))).trimEnd();
    const line = written.trimStart();
    const isCommand = SHELL_COMMAND.test(line);
    if (line.startsWith('```')) [isOutput, stray] = [false, []];
    else if (isCommand) [isOutput, stray] = [!NOT_A_SERVER.test(line), []];
    else if (
      isOutput &&
      !isContinued &&
      line &&
      !ANNOTATION.test(line) &&
      !LABEL.test(line) &&
      !CLIPPED_MESSAGE.test(line) &&
      !(isParagraph && NARRATION.test(line))
    ) {
      stray.push({ source: span.source, start: at, end: at + written.length });
    }
    isParagraph = line === '';
    isContinued = (isCommand || isContinued) && /[\\|]$/.test(line);
  }
  return stray;
}

/** Text between bare JSON-RPC lines, or between a shell command and its JSON-RPC output. */
export function strayLines({ text, skipped }: SourceSummary): Span[] {
  // One look a line keeps this linear where a line holds many documents.
  let lastEnd = -1;
  return skipped.flatMap((span) => {
    if (span.end < lastEnd) return [];
    lastEnd = lineEnd(text, span.end);
    return strayIn(text, span);
  });
}
