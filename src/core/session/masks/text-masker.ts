import type { Source } from '../../read/types';
import { emptySession } from '../session';
import { maskSession } from '.';

/** Returns a function that masks the secrets of these sources in any other text, such as a finding's message. */
export function createTextMasker(sources: readonly Source[], added: readonly string[] = []): (text: string) => string {
  const fullSession = { ...emptySession(), runs: [{ name: '', sources: [...sources] }] };
  const scanCache = new Map();
  return (text) =>
    maskSession({ ...emptySession(), format: { text } }, { unmasked: [], added }, { fullSession, scanCache }).session
      .format.text;
}
