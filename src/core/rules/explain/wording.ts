import { UNNAMED } from '../../formats/events';
import { PROVIDER_SDK } from '../../read/log-line';
import type { Call } from '../../run/run';
import { count, shorten } from '../../text';

/** "get_ticket (call_7)": names a call in a message that is read without context. */
export function describeCall({ name, id, model }: Call): string {
  const tool = name === '' || name === UNNAMED ? 'an unnamed tool' : shorten(name, 130);
  if (id === undefined) return tool;
  return `${tool} (${model ? '' : 'id '}${shorten(id, 100)})`;
}

/** Quotes a server's or tool's text on one line, as the end of a sentence. */
export function quoteAtEnd(text: string): string {
  const words = text.slice(0, 2000).trim().replace(/\s+/g, ' ');
  return words ? `: "${shorten(words, 300)}"` : ', with no text.';
}

/** " (and 3 more lines)", or nothing when there are no more. */
export const andMore = (amount: number, noun: string): string =>
  amount > 0 ? ` (and ${count(amount, `more ${noun}`)})` : '';

/** For a log that names messages but leaves out their contents. */
export function describeMissingPayloads(client: string): string {
  if (client === PROVIDER_SDK)
    return `This debug log of ${client} has no response bodies, so it does not show the model's calls. Print the response with response.model_dump_json() or JSON.stringify(response), and paste that.`;
  const advice =
    client === 'VS Code'
      ? "Set the log level of the server's Output channel to Trace and run it again."
      : 'Run the call in the MCP Inspector and paste its export.';
  return `This log of ${client} has no payloads, so there are no arguments or results to check. ${advice}`;
}

export const CUT_OFF_ADVICE = 'A token limit or a dropped stream is the usual cause.';
