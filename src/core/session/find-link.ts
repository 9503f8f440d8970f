/** A chat message has a few words before its link. A longer text is input that happens to have a link. */
const MAX_PREFIX_LENGTH = 1000;

/** A session's JSON starts with `N4` when lz-string packs it, and zlib data starts with `e` in base64. */
const LINK_START = /https?:[^#]{1,500}#[\s>]*(?:(l[\s>]*z)[\s>]*(?:=|%3D)[\s>]*(?=N)|z[\s>]*(?:=|%3D)[\s>]*(?=e))/;
/** Ends a link's data. Mail and chat apps add white space inside it, and quote marks at the start of a line. */
const DATA_END = /[^\w+$/%&;=>\s\u00ad\u200b-]|(?<!\n[> ]{0,16})>/;

/**
 * The `#…` part of the share link in a pasted message. The link may be wrapped and have words around it. The words
 * after it stay, separated by spaces, because only `readLink` can tell them from the lines of a wrapped link.
 */
export function findLinkHash(text: string): string | undefined {
  const start = LINK_START.exec(text.slice(0, MAX_PREFIX_LENGTH));
  if (!start || text.includes('{')) return undefined;
  const [data = ''] = text.slice(start.index + start[0].length).split(DATA_END, 1);
  // In the lz form a space can mean a plus sign, and its checksum marks the end.
  return start[1] ? `#lz=${data.replace(/[\s>]+/g, '')}` : `#z=${data.replace(/[\s>]+/g, ' ').trimEnd()}`;
}
