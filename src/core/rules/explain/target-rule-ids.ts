export const REJECTION_RULES = ['definition/name', 'definition/duplicate', 'definition/refused'] as const;

/** The id under which a provider's rule for definitions is reported. */
export function rejectionRuleOf(targetRule: string): (typeof REJECTION_RULES)[number] {
  if (targetRule === 'name' || targetRule === 'name-length') return 'definition/name';
  return targetRule === 'unique' ? 'definition/duplicate' : 'definition/refused';
}
