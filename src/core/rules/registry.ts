import type { OnProgress } from '../progress';
import type { CheckedRun } from './checks';
import { conversation } from './conversation';
import { definitions } from './definitions';
import { RuleEngine } from './engine';
import type { Finding } from './finding';
import { hops } from './hops';
import { protocol } from './protocol';
import { providerErrors } from './provider-errors';
import { results } from './results';
import type { RuleModule } from './rule';
import { sources } from './sources/read-issues';
import { syntax } from './syntax';
import { values } from './values';

/** The modules that look at the pasted texts. */
const SOURCE_MODULES = [sources];

/** The modules that look at calls, messages and definitions. The order has no effect. */
const CONVERSATION_MODULES = [conversation, definitions, hops, protocol, providerErrors, results, syntax, values];

type IdOf<Module> = Module extends { rules: infer Rules } ? keyof Rules & string : never;
export type RuleId = IdOf<(typeof SOURCE_MODULES | typeof CONVERSATION_MODULES)[number]>;

// This is a type error if a module refers to a rule id that no module declares.
const MODULES: readonly RuleModule<string, RuleId, never>[] = [...SOURCE_MODULES, ...CONVERSATION_MODULES];
export const RULE_IDS = [...new Set(MODULES.flatMap(({ rules }) => Object.keys(rules)))];

const sourceEngine = new RuleEngine(SOURCE_MODULES);
const conversationEngine = new RuleEngine(CONVERSATION_MODULES);

export async function runRules(run: CheckedRun, onProgress?: OnProgress): Promise<Finding[]> {
  return [...(await sourceEngine.run(run)), ...(await conversationEngine.run(run, onProgress))];
}
