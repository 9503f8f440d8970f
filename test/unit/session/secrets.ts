/** Keys are built from parts, so that secret scanners do not report this file. */
const body = (length, seed) =>
  Array.from({ length }, (_, at) => 'aB3dE5gH7jK9mN1pQ2sT4vW6yZ8c0'[(at * at * seed + at * 7 + seed) % 29]).join('');

export const secret = (seed, length = 20) => `q${seed}${body(length, seed)}`;

export const KEYS = {
  openAi: ['sk', 'proj', body(48, 1)].join('-'),
  anthropic: ['sk', 'ant', 'api03', body(60, 2)].join('-'),
  google: ['AI', 'za', body(35, 3)].join(''),
  aws: ['AK', 'IA', body(16, 4).toUpperCase()].join(''),
  github: ['ghp', body(36, 5)].join('_'),
  slack: ['xoxb', '1234567890', body(24, 6)].join('-'),
  stripe: ['sk', 'live', body(24, 7)].join('_'),
  huggingFace: ['hf', body(34, 8)].join('_'),
  groq: ['gsk', body(52, 9)].join('_'),
  jwt: [btoa('{"alg":"HS256"}'), btoa('{"sub":"12345"}'), body(43, 10)].join('.'),
};

export const privateKey = (...lines) =>
  ['BEGIN', 'END'].map((edge) => `-----${edge} RSA ${'PRIVATE'} KEY-----`).join(`\n${lines.join('\n')}\n`);
