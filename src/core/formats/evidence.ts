/** Where a rule comes from, and when that was read or measured. */
export interface Evidence {
  source: string;
  date: string;
  /** `high`: vendor documentation, or many matching errors. `medium`: one measurement. `low`: sources disagree. */
  confidence: 'high' | 'medium' | 'low';
}

/** We did not test the rules against live APIs. A date is when the source was written or, if unknown, last read. */
const from = (source: string, date: string, confidence: Evidence['confidence']): Evidence => ({
  source,
  date,
  confidence,
});

export const MCP_SPEC = from('MCP specification', '2026-08', 'high');
export const OPENAI_GUIDE = from("OpenAI's Structured Outputs guide", '2026-11', 'high');
export const OPENAI_SDK = from('openai 7.83 SDK', '2027-01', 'high');
export const OPENAI_SPEC = from("OpenAI's OpenAPI document", '2026-08', 'medium');
export const ANTHROPIC_DOCS = from("Anthropic's documentation", '2026-11', 'high');
export const ANTHROPIC_SDK = from('@anthropic-ai/sdk 1.25 SDK', '2027-01', 'high');
export const GEMINI_DOCS = from("Gemini's documentation", '2027-01', 'high');
export const GEMINI_SDK = from('@google/genai 3.12 SDK', '2027-01', 'high');
export const GEMINI_GUIDE = from("Gemini's structured output guide", '2026-11', 'medium');
export const BEDROCK_DOCS = from("Bedrock's API reference", '2027-01', 'high');
export const BEDROCK_SDK = from('@aws-sdk/client-bedrock-runtime 3.1199 SDK', '2027-01', 'high');
export const OLLAMA_SOURCE = from("Ollama's server source", '2026-08', 'high');
export const MEASURED = from("A third party's live test", '2026-11', 'medium');

export const reported = (where: string, confidence: Evidence['confidence'] = 'high', date = '2027-01'): Evidence =>
  from(`Error reports${where && `: ${where}`}`, date, confidence);
/** The provider's own words, as public bug reports and workarounds quote them. */
export const rejectedWith = (words: string, confidence?: Evidence['confidence']): Evidence =>
  reported(`"${words}"`, confidence);
export const library = (name: string): Evidence => from(`A workaround in ${name}`, '2026-08', 'medium');
export const disputed = (how: string): Evidence => from(how, '2027-01', 'low');
