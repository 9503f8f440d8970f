import { printable } from '../text';
import { serializeSession, type Session } from './session';

/** How an HTML report starts. */
export const REPORT_START = '<!doctype html>\n<!-- Callbench report -->\n';

/** A browser neither shows nor runs the content of a template. */
const [OPEN, CLOSE] = ['<template id="callbench-session">', '</template>'];

/** The escapes are those of JSON, so the data cannot end its element and needs no HTML parser to be read. */
export function embedSession(session: Session): string {
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return OPEN + printable(serializeSession(session)).replace(/[<>&]/g, escape) + CLOSE;
}

export const isHtmlReport = (text: string): boolean => /^\s*<!doctype html>\s*<!-- Callbench report -->/i.test(text);

/** The JSON of a report's session. Empty if the file is cut short. */
export function embeddedJson(html: string): string {
  const start = html.indexOf(OPEN);
  const end = html.indexOf(CLOSE, start);
  return start === -1 || end === -1 ? '' : html.slice(start + OPEN.length, end);
}
