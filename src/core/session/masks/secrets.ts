import { toBase64 } from '../../base64';
import { getOrCreate, groupBy } from '../../collections';
import { RANDOM_KIND } from './random';
import { ScannedText, type Mask, type SecretFinder, type SecretOccurrence } from './scanned-text';
import { MultiSearch } from './search';
import { labelFor, standInFor } from './stand-in';
import { unescapeAll } from './unescaped-text';
import { Vocabulary } from './vocabulary';

/** What the user has changed about the masks. */
export interface MaskChoices {
  /** Values of `Mask.secret` that the user wants to share without a mask. */
  unmasked: readonly string[];
  /** More texts to mask everywhere. */
  added: readonly string[];
}

/** A secret that was found in other texts, in a form that can be sent to another thread. */
export interface KnownSecret extends Pick<Mask, 'secret' | 'kind'> {
  spellings: string[];
}

export const ADDED_KIND = 'added by you';

const MIN_AMBIGUOUS_LENGTH = 8;
/** A partial match costs `MultiSearch` the length of the text, so a longer secret is searched in parts. */
const SEARCHED_PART = /[^]{1,2048}/g;
const EARLIER_MASK = /MASKED_(\d{1,6})|\b9990{3}(\d{4})\b/g;

function* occurrencesIn({ occurrences, encoded }: ScannedText): Iterable<SecretOccurrence> {
  yield* occurrences;
  for (const { scan } of encoded) yield* occurrencesIn(scan);
}

/** The base64 of a text depends on its offset in the data. These are the characters that are the same at each. */
function base64Spellings(text: string): string[] {
  const bytes = [...new TextEncoder().encode(text)];
  const whole = toBase64(Uint8Array.from(bytes));
  const inner = [0, 1, 2].map((offset) =>
    toBase64(Uint8Array.from([...Array<number>(offset).fill(0), ...bytes])).slice(
      Math.ceil((offset * 4) / 3),
      Math.floor(((offset + bytes.length) * 4) / 3),
    ),
  );
  return [whole, ...inner].filter(({ length }) => length >= 6);
}

/** The ways in which a secret may be written elsewhere, once escapes are decoded. */
export function spellingsOf(
  { value, isAmbiguous }: Pick<SecretOccurrence, 'value' | 'isAmbiguous'>,
  vocabulary: Vocabulary,
): string[] {
  // Drop quotes at both ends, because they could match the end of a string.
  const inner = value.replace(/^["'\\]{1,8}|["'\\]{1,8}$/g, '');
  if (vocabulary.isOrdinaryWord(inner) || (isAmbiguous && inner.length < MIN_AMBIGUOUS_LENGTH)) return [];
  const parts = [inner, inner.replaceAll(' ', '+')].flatMap((spelling) => spelling.match(SEARCHED_PART) ?? []);
  return parts.filter(({ length }) => length >= Math.min(inner.length, 16));
}

/** The secrets of some texts, each with its mask. */
export class Secrets {
  readonly masks = new Map<string, Mask>();
  private readonly vocabulary = new Vocabulary();
  private readonly scans = new Map<string, ScannedText>();
  /** The secret of each spelling that is searched for. */
  private readonly wanted = new Map<string, string>();
  private readonly find: SecretFinder;

  constructor(texts: Iterable<string>, { unmasked, added }: MaskChoices, known: readonly KnownSecret[] = []) {
    // Continue after the highest mask already in the text, so that two secrets never get the same mask.
    let number = 0;
    for (const text of new Set(texts)) {
      this.scans.set(text, new ScannedText(text, this.vocabulary));
      for (const [, word, digits] of text.matchAll(EARLIER_MASK)) number = Math.max(number, Number(word ?? digits));
    }
    const exempt = new Set(unmasked);
    const register = (secret: string, kind: string): Mask =>
      getOrCreate(this.masks, secret, () => {
        const mask = labelFor(secret, ++number);
        return { secret, kind, mask, number, isStandIn: false, places: 0, isUnmasked: exempt.has(secret) };
      });

    const { wanted } = this;
    const want = (secret: string, spellings: string[]): void => {
      for (const spelling of spellings) if (spelling === secret || !wanted.has(spelling)) wanted.set(spelling, secret);
    };
    for (const { secret, kind, spellings } of known) {
      register(secret, kind);
      want(secret, spellings);
    }
    for (const scan of this.scans.values()) {
      for (const occurrence of occurrencesIn(scan)) {
        const { value, kind } = occurrence;
        if (kind === RANDOM_KIND && this.vocabulary.wireValues.has(value)) continue;
        const mask = register(value, kind);
        if (mask.kind === RANDOM_KIND) mask.kind = kind;
        if (!mask.isUnmasked && wanted.get(value) !== value) want(value, spellingsOf(occurrence, this.vocabulary));
      }
    }
    // These are matched at any length, and inside words too.
    const custom = added.filter(Boolean).flatMap((text) => {
      const secret = unescapeAll(text);
      register(secret, ADDED_KIND).kind = ADDED_KIND;
      return [...new Set([secret, secret.replaceAll(' ', '+'), ...base64Spellings(text)])].map((spelling) => ({
        spelling,
        secret,
      }));
    });
    const search = new MultiSearch(wanted);
    this.find = function* (text) {
      yield* search.findIn(text);
      for (const { spelling, secret } of custom) {
        for (let at = text.indexOf(spelling); at !== -1; at = text.indexOf(spelling, at + spelling.length)) {
          yield [at, at + spelling.length, secret];
        }
      }
    };
  }

  /** Masks these secrets in any text, and adds to the `places` of their masks. */
  apply(text: string): string {
    const scan = this.scans.get(text) ?? new ScannedText(text, new Vocabulary());
    return scan.applyMasks(this.find, this.masks);
  }

  list(): KnownSecret[] {
    const bySecret = groupBy([...this.wanted.keys()], (spelling) => this.wanted.get(spelling));
    return [...this.masks.values()].map(({ secret, kind }) => ({
      secret,
      kind,
      spellings: bySecret.get(secret) ?? [],
    }));
  }

  /** The secrets that a text contains. */
  findIn(text: string): string[] {
    return [...this.find(unescapeAll(text))].map(([, , secret]) => secret);
  }

  /** Replaces the `MASKED_n` of the selected secrets with stand-ins. Returns false if that changes no mask. */
  useStandIns(isSelected: (secret: string) => boolean): boolean {
    const selected = [...this.masks.values()].filter((mask) => !mask.isStandIn && isSelected(mask.secret));
    for (const mask of selected) Object.assign(mask, { isStandIn: true, mask: standInFor(mask.secret, mask.number) });
    return selected.length > 0;
  }
}
