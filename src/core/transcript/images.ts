import type { JsonNode } from '../json/node';
import { isObject, type Json } from '../json/value';
import type { Entry } from './transcript';

/** How each raster format starts in base64. SVG is not here, because it can contain scripts and links. */
const SIGNATURES = Object.entries({
  png: 'iVBORw0KGgo',
  jpeg: '[/_]9j[/_]',
  gif: 'R0lGOD',
  webp: 'UklGR.{7}RUJQ',
});
const PREFIX = String.raw`(?:data:[\w/+.-]{0,40};base64,)?`;
const IMAGE = new RegExp(`^${PREFIX}(?=${SIGNATURES.map(([, start]) => `(${start})`).join('|')})`);
const IMAGE_STRING = new RegExp(`"${PREFIX}(?:${SIGNATURES.map(([, start]) => start).join('|')})[^"]{16}[^"]*"`, 'g');

/** The images of an entry. */
export interface Images {
  /** `data:` URLs. */
  inline: string[];
  /** Images that the input only links to, or has in another format. They are never fetched. */
  otherCount: number;
}

/** The data is recognized by its first bytes, so no format needs code of its own. */
function toDataUrl(text: string): string | undefined {
  const match = IMAGE.exec(text);
  const [format] = SIGNATURES.find((_, index) => match?.[index + 1] !== undefined) ?? [];
  if (!match || !format) return undefined;
  const data = text.slice(match[0].length).replace(/\s/g, '').replaceAll('-', '+').replaceAll('_', '/');
  return /[^A-Za-z\d+/=]/.test(data) ? undefined : `data:image/${format};base64,${data}`;
}

/** In a message's block, a list is the content of a result, which has an entry of its own. */
function collect(value: Json, images: Images, entersLists: boolean): void {
  const before = images.inline.length + images.otherCount;
  const url = typeof value === 'string' && toDataUrl(value);
  if (url) images.inline.push(url);
  if (typeof value !== 'object' || value === null || (Array.isArray(value) && !entersLists)) return;
  for (const member of Object.values(value)) collect(member, images, entersLists);
  const isImage = isObject(value) && typeof value.type === 'string' && /^(?:input_)?image(?:_url)?$/.test(value.type);
  if (isImage && images.inline.length + images.otherCount === before) images.otherCount++;
}

/** The blocks of the message that a text is in. Empty unless it is the first text, so that each image is shown once. */
function blocksAround(text: JsonNode): JsonNode[] {
  let message: JsonNode | undefined = text;
  while (message && !message.has('role') && !message.has('parts') && !message.has('content')) message = message.parent;
  const blocks = ['content', 'parts', 'images'].flatMap((key) => message?.items(key) ?? []);
  const firstText = blocks.find((block) => block.string('text'));
  return !firstText || !text.parent?.has('text') || text.parent.value === firstText.value ? blocks : [];
}

export function imagesOf(entry: Entry): Images {
  const images: Images = { inline: [], otherCount: 0 };
  if (entry.type === 'text') for (const { value } of blocksAround(entry.step.node)) collect(value, images, false);
  if (entry.type !== 'result') return images;
  for (const node of [entry.step?.node, entry.step?.content?.node, entry.mcp?.node])
    if (node && images.inline.length + images.otherCount === 0) collect(node.value, images, true);
  return images;
}

/** Replaces the images in a JSON text, because nobody reads or searches base64. */
export function withoutImageData(json: string): string {
  return json.replace(IMAGE_STRING, '"(image)"');
}
