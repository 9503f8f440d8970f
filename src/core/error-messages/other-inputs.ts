import { defineReader } from './patterns';

/** Words that show that the checked text was an HTTP message or a file, and not a tool's JSON. */
export const otherInputs = defineReader('Other input', [
  [
    /requests\.exceptions\.JSONDecodeError|EJSONPARSE|\b(?:package|tsconfig|package-lock)\.json\b/g,
    () => ({ subject: 'unrelated' }),
  ],
  [
    /(?:requests[/\\]models|httpx[/\\]_models)\.py", line \d+, in json|__init__\.py", line \d+, in load\b/g,
    () => ({ subject: 'unrelated', reach: 1500 }),
  ],
  [/at (?:parseJSONFromBytes|(?:Object|Module)\S{0,20}\.json) /g, () => ({ subject: 'unrelated', isAfterFault: true })],
  // FastAPI reports the errors of any HTTP request in this form.
  [
    /["']detail["']: ?\[ ?(?=\{.{0,80}?["']loc["']: ?\[ ?["'](?:body|query|header)["'],)/g,
    () => ({ subject: 'unrelated' }),
  ],
]);
