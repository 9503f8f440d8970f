import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLink } from '../../../src/core/session/link';
import { createTextMasker, secretsIn } from '../../../src/core/session/masks/text-masker';
import { mapStrings } from '../../../src/core/map-strings';
import { serializeSession, shareableCopy } from '../../../src/core/session/session';
import { createShareBundle } from '../../../src/core/session/share-bundle';
import { analyzer, chat, object, paste } from '../support';
import { KEYS, privateKey, secret } from './secrets';
import { masked, maskedSession, NO_CHOICES, sessionOf } from './sessions';

const escaped = (text, depth) => (depth === 0 ? text : escaped(JSON.stringify({ body: text }), depth - 1));
const S = secret(1);

describe('a secret is masked, and nothing else changes, however often the text was escaped', () => {
  const check = (template, value) => {
    for (const depth of [0, 1, 2, 3]) {
      const around = (text) => escaped(template.replaceAll('§', text), depth);
      expect(masked(around(value))).toBe(around('MASKED_1'));
    }
  };
  test.each(Object.entries(KEYS))('%s key', (_, key) => {
    for (const template of ['Use\n§, or "§".', 'prod/§', 'x=§', '\x1b[32m§\x1b[0m', 'a%0A§']) check(template, key);
  });

  test.each([
    '{"password":"§","user":"ann"}',
    '{\n  "apiKey" : "§"\n}',
    '{"client_secret":"§"}',
    '{"token":"§"}',
    '{"x-api-key":["§"]}',
    '{"api_keys":["", "§"]}',
    '{"set-cookie":["a=; Path=/","sid=§; Path=/"]}',
    '{"secret":{"value":"§"}}',
    "get(url, **{'cookies': {'sid': '§'}})",
    "{'api_key': '§', 'n': 1}",
    "Client(api_key='§', timeout=3)",
    "Config(password=SecretStr('§'))",
    "{ authToken: '§', n: 1 }",
    '{:password=>"§"}',
    "Headers([(b'x-api-key', b'§')])",
    'os.environ["OPENAI_API_KEY"] = "§"',
    'export SERVICE_TOKEN=§\nrun',
    'AWS_SECRET_ACCESS_KEY=§',
    'db:\n  password: §\n',
    'Server=db;Password=§;Pooling=true',
    'curl -H "Authorization: Bearer §" https://example.com',
    "curl -H 'x-goog-api-key: §' \\\n -d '{}'",
    'curl -u ann:§ https://example.com',
    "curl -b 'sid=§' https://example.com",
    'server --api-key § --port 80',
    '{"args":["--token","§"]}',
    'POST /mcp HTTP/1.1\r\nAuthorization: Basic §\r\nAccept: */*\r\n',
    'Cookie: sid=§\r\nAccept: */*',
    'Set-Cookie: sid=§; Path=/; Max-Age=60; HttpOnly\n',
    'postgres://ann:§@db.example.com:5432/app',
    'https://§@example.com/repo.git',
    'https://example.com/v1?alt=sse&key=§&n=1',
    'https://example.com/f?X-Amz-Signature=§',
    '{"headers":[{"name":"Authorization","value":"Bearer §"}]}',
    '{"headers":[{"value":"§","name":"api-key"}]}',
    '{"cookies":[{"name":"sid","value":"§","path":"/"}]}',
    '{"queryString":[{"name":"access_token","value":"§"}]}',
    '{"key":"db.password","value":{"stringValue":"§"}}',
    '<parameter name="password">§</parameter>',
    'My password is §.',
    '{"password2":"§"}',
    '{"SecretString":"§"}',
    'OPENAI_API_KEY_PROD=§',
    '{"openai_key":"§"}',
    '{"GITHUB_PAT":"§"}',
    '{"パスワード":"§"}',
    'パスワードは§です。',
    '{"user[password]":"§"}',
    'user%5Bpassword%5D=§&n=1',
    'https://example.com/?next=%2Fv1%3Fapi_key%3D§%26n%3D1',
    'https://example.com/back?code=§&state=1',
    '{"password":{"type":"string","default":"§","description":"Yours"}}',
    '{"api_key":{"anyOf":[{"type":"string"}],"examples":["§"]}}',
    '{"api_key":{"const":"§"}}',
    '{"secrets":{"id":"prod","github":"§"}}',
    "get(url, auth=('ann', '§'))",
    '{"name":"Authorization","comment":"","value":"§"}',
    '{"value":"§","n":1,"Name":"api-key"}',
    "Header(name='x-api-key', value='§')",
    '- name: DB_PASSWORD\n  value: §\n- name: MODE\n  value: fast\n',
    '{"element":"Password input","ref":"e3","text":"§"}',
    'password: |\n  §\n',
    'x-api-key\n§\n',
    'const apiKey: string = "§";',
    '**Password:** §',
    '| password | § |',
    "CREATE USER ann PASSWORD '§';",
    "{ apiKey: \u001b[32m'§'\u001b[39m }",
    'Authorization: Splunk §\n',
    'curl -u §: https://example.com',
    'curl -b sid=§ https://example.com',
    'mysql -u ann -p§ app',
    'ann:§@tcp(db:3306)/app',
    'Your API key: §',
    '{"text":"{“password”: “§”, “user”: “ann”}"}',
    '{"text":"{‘api_key’: ‘§’}"}',
    '{"text":"{&quot;password&quot;:&quot;§&quot;,&quot;n&quot;:1}"}',
    '{"text":"<pre>token=&#39;§&#39;</pre>"}',
    '{"text":"{&amp;quot;secret&amp;quot;: &amp;quot;§&amp;quot;}"}',
    '{"text":"{\\u201cpassword\\u201d: \\u201c§\\u201d}"}',
    '{"server_url":"https://mcp.example.com/api/mcp/s/§/mcp"}',
    'https://mcp.example.com/§/v2/sse?n=1',
    'https://mainnet.infura.io/v3/§',
    'HTTP/1.1 200 OK\r\nMcp-Session-Id: §\r\n',
    'event: endpoint\ndata: /messages/?session_id=§\n',
    "params={'q': 'Oslo', 'appid': '§'}",
    '{"key":"§","q":"Oslo"}',
    '{"password":"§"} and later, with no name: §',
  ])('%s', (template) => check(template, S));

  test.each(['hunter2', 'correct horse battery', 'pä$$wörd', '合言葉です', 'a\\"b\\\\', "it's", 'x'])(
    'the password %s',
    (password) => check('{"password":"§","n":1}', password),
  );

  test.each(['PASSWORD=§\nN=1', 'password: §\n', 'postgres://ann:§@db/app'])(
    'a password with punctuation in %s',
    (template) => {
      for (const password of ['ab&cd1', 'ab;cd1', 'ab/cd?1']) check(template, password);
    },
  );

  test.each(['db:\n  password: §\n  user: ann', 'DB_PASSWORD=§\r\nN=1', 'export PASSPHRASE=§', '- password: § # old'])(
    'a password of several words in %s',
    (template) => check(template, 'correct horse battery'),
  );

  test.each(['PGPASSWORD=§ psql -h db', 'PASSWORD=§ ./run', 'password=§ user=ann'])(
    'only the password in %s',
    (template) => check(template, 'hunter2'),
  );

  test.each(['correct horse battery', 'it’s me', 'a&amp;b'])('the password %s in curly or HTML quotes', (password) => {
    for (const template of ['{"text":"“password”: “§”"}', 'password=&quot;§&quot; n=1']) check(template, password);
  });

  test('a private key', () => check(privateKey('§'), [secret(1, 62), secret(2, 62), 'Ab=='].join('\n')));
});

test.each([
  JSON.stringify(
    object({ password: { type: 'string', minLength: 8 }, api_key: {} }, { required: ['password', 'id2'] }),
  ),
  '{"required":["authorization","account_id_2024"],"dependentRequired":{"password":["user"]}}',
  '{"description":"The password: at least eight characters. Send a Bearer token."}',
  '{"max_tokens":1024,"prompt_tokens":12,"maxOutputTokens":5,"id":"call_Ab3dE5gH7jK9mN1pQ2sT4vW6"}',
  '{"nextPageToken":"page-000002","_meta":{"progressToken":"abc-123456"},"key":"PROJ-12345"}',
  '{"cookie":{"type":"string"},"set-cookie":null} {"description":"Args:\\n  api_key: Authentication key"}',
  '{"token":"ETH"} {"token":"Hello123","logprob":-0.1}',
  '{"content":"Enter your password:","role":"user"} {"url":"/login?password=","n":"1"}',
  '{"password":null,"api_key":"","secret":true,"token":"<your token>","passwd":"string"}',
  'curl -H "Authorization: Bearer $OPENAI_API_KEY" -H "x-api-key: ${KEY}" http://localhost:8080/a@b',
  'client = OpenAI(api_key=os.environ["KEY"], password=None)',
  'task-management-for-large-teams and sk-learn-model-selection-guide',
  'Qwen3-235B-A22B-FP8 base64ToUtf8 getUserByIdV2 20250101T120000Z x86_64-linux-gnu internationalization',
  'self.password = password\nlogin(password=user_password, token=read_token())',
  'WWW-Authenticate: Bearer resource_metadata="https://example.com/about"',
  '{"pin":13,"code":"E1234","country_code":"0081","cost_per_token":0.000015,"has_password":"yes"}',
  '{"credentials":"same-origin","pwd":"/home/ann/app","cookie":"chocolate chip"}',
  'docker run -u 1000:1000 app',
  'PWD=/Users/ann/app\nOLDPWD=/home/ann\nPASS src/login.test.ts\nPASS: test_login\nForgot your password? Contact.',
  'Geschwindigkeitsbegrenzung Rechtsschutzversicherung verantwoordelijkheid Rzeczpospolita Thiruvananthapuram',
  'XMLHttpRequest pbkdf2Sync Float32Array readUInt16BE kubectl-v1.28.3 Sheet1!A1 react@18.2.0 index.js#L116 ann42@example.com',
  'FATAL: password authentication failed. The password is incorrect. Open the password manager settings.',
  '{"role":"tool","name":"reset_password","content":"done"}',
  'password = config.get("database")',
  '{"key":"uploads/photo-2024.png","session_id":"chat-12","appid":"com.example.notes"}',
  '{"text":"{&quot;password&quot;:{&quot;type&quot;:&quot;string&quot;},&quot;secret&quot;:&quot;&quot;}"}',
  '{"text":"The password’s length is eight. Type “password”, then “user”."}',
  'https://example.com/servers/customer-support-knowledge-base/mcp https://example.com/commit/a1b2c3d',
  '{"name":"password reset guide","text":"Step1"}',
  '[null,"password=",1,"abc"]',
  '[["password: ["],7]',
  '{"errors":{"password":["is too short","This field is required."]}}',
  '{"dependencies":{"card":["cvv"],"password":["user"]}}',
  '{"description":"Args:\\n  password: The one to log in with\\n"}',
  'password: must have eight characters',
  'Authorization: Missing credentials for this call',
  'docker run --name login-app -p 8080:80 app http://[::1]:80/a@b',
])('does not change %s', (text) => expect(masked(text)).toBe(text));

test('each distinct secret gets its own mask, also in text that was masked before', () => {
  const text = `{"password":"${S}","secret":"${secret(2)}","again":"${S}","token":"MASKED_7"}`;
  expect(masked(text)).toBe('{"password":"MASKED_8","secret":"MASKED_9","again":"MASKED_8","token":"MASKED_7"}');
});

test('a secret is found again in another spelling', () => {
  const text = String.raw`{"password":"pé/ss&word1"} "p\u00e9\/ss\u0026word1" ?q=p%C3%A9%2Fss%26word1`;
  expect(masked(text)).toBe('{"password":"MASKED_1"} "MASKED_1" ?q=MASKED_1');
});

test('a number stays a number, and a short secret is not masked inside a word', () => {
  expect(masked('{"passcode":482913,"n":14829130}')).toBe('{"passcode":9990000001,"n":14829130}');
  expect(masked('{"password":"quip","a":"equip quip"}')).toBe('{"password":"MASKED_1","a":"equip MASKED_1"}');
  expect(masked('{"password":"password"}')).toBe('{"password":"MASKED_1"}');
});

test.each([
  '{"pin":§}',
  '{"otp":"§"}',
  '{"card":{"cvv":"§"}}',
  'My PIN is §.',
  'Your verification code is §. Enter it.',
  '{"verification_code":"§"}',
])('a numeric code in %s', (template) =>
  expect(masked(template.replace('§', '4821'))).toBe(template.replace('§', '9990000001')),
);

test('any password under its name is masked, and the JSON around it is unchanged', () => {
  const password = fc
    .string({ unit: fc.constantFrom(...Array.from('"\'\\/\n ,:{}]é😀un0x')) })
    .map((rest) => `Zq7${rest}k`);
  const property = fc.property(password, fc.nat(3), (value, depth) => {
    const around = (text) => escaped(JSON.stringify({ user: 'ann', password: text, n: ['1'] }), depth);
    expect(masked(around(value))).toBe(around('MASKED_1'));
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

test.each([
  '{"token":"§"}',
  '{"github_token":"§"}',
  'DEBUG sent x-api-key: § to host',
  'sent authorization: Bearer § to host',
  '{"text":"password: §"}',
  '{"password":{"new":"§"}}',
  '{"password":["§"]}',
  "{'api_key': ['§'], 'user': ['ann']}",
])('a plain word in %s', (template) =>
  expect(masked(template.replace('§', 'opensesame'))).toBe(template.replace('§', 'MASKED_1')),
);

test('masking never changes the structure of JSON', () => {
  const words = [
    'password',
    'cookie',
    'token',
    '--api-key',
    'Bearer ',
    'a1b2c3d4e5f6',
    'https://u:',
    '@h',
    ' -b ',
    ' is ',
  ];
  const marks = [': ', '=', '"', "'", '`', '\\', '\n', ',', '[', '{', '}', '>', '</', ';', ' '];
  const text = fc.string({ unit: fc.constantFrom(...words, ...words, ...marks), maxLength: 6 });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.constantFrom(null, true, 7, -12345.678),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('password', 'cookie', 'cookies', 'token', 'value', 'name'), tie('value'), {
        maxKeys: 3,
      }),
    ),
  }));
  const shapeOf = (json) =>
    mapStrings(
      JSON.parse(json, (_, one) => (typeof one === 'number' ? 0 : one)),
      () => '',
    );
  const property = fc.property(fc.array(value), fc.constantFrom(0, 2), (data, indent) => {
    const json = JSON.stringify(data, null, indent);
    expect(shapeOf(masked(json))).toEqual(shapeOf(json));
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

test('a list that is not traffic stays JSON', () => {
  const list = (value) => JSON.stringify([null, [{ password: value }], 'password=', 'password', value]);
  expect(masked(list(S))).toBe(list('MASKED_1'));
});

test('the lines of a private key are masked when log text is between them', () => {
  const printed = privateKey(secret(1, 62), secret(2, 62)).replaceAll('\n', "\\n' +\n  '");
  expect(masked(printed)).toBe(privateKey('MASKED_1', 'MASKED_2').replaceAll('\n', "\\n' +\n  '"));
});

test('a body in base64 is masked and encoded again', () => {
  const har = (value) => JSON.stringify({ encoding: 'base64', text: btoa(`{"access_token":"${value}"}`), echo: value });
  expect(masked(har(S))).toBe(har('MASKED_1'));
  const body = btoa(`{"padding":"before it","access_token":"${S}"}`);
  for (const text of [body.replaceAll('=', ''), body.replace(/.{40}/g, '$&\r\n')]) {
    expect(atob(JSON.parse(masked(JSON.stringify({ text }))).text)).toContain('"MASKED_1"');
  }
});

test('a secret is masked under any number of base64 layers', () => {
  const encode = (value) => [1, 2, 3, 4].reduce((text) => `{"text":"${btoa(text)}"}`, `{"access_token":"${value}"}`);
  expect(masked(encode(S))).toBe(encode('MASKED_1'));
});

test('every text of a session is masked, names too', () => {
  const session = sessionOf('');
  session.diff.ignored = [''];
  const planted = mapStrings(session, (text) => `${text} ${KEYS.github}`);
  expect(maskedSession(planted).session).toEqual(shareableCopy(mapStrings(session, (text) => `${text} MASKED_1`)));
});

test('the user can remove a mask and add one', () => {
  const text = `{"password":"${S}","secret":"${secret(2)}","who":"Ann \\"A\\" Lee"}`;
  expect(masked(text, { unmasked: [S], added: ['Ann "A" Lee'] })).toBe(
    `{"password":"${S}","secret":"MASKED_2","who":"MASKED_3"}`,
  );
});

test('an excerpt is masked with the secrets found in the full session', () => {
  const { session, masks } = maskedSession(sessionOf(`say ${S}`), {}, sessionOf(`password=${S} ${KEYS.aws}`));
  expect(session.runs[0].sources[0].text).not.toContain(S);
  expect(masks).toMatchObject([{ secret: S, kind: 'password', places: 1 }]);
});

describe('findings stay the same', () => {
  const share = async (schema, password, choices = NO_CHOICES) => {
    const run = paste(
      chat.request([chat.tool('login', object({ password: { type: 'string', ...schema } }))]),
      chat.response(chat.assistant(chat.call('call_1', 'login', { password, note: `password=${secret(2)}` }))),
    );
    return createShareBundle(analyzer, sessionOf(run), choices, '');
  };

  test.each([
    { schema: { minLength: 16 }, password: S },
    { schema: { maxLength: 12 }, password: S },
    { schema: { pattern: '^ghp_[A-Za-z0-9]{36}$' }, password: KEYS.github },
    { schema: { pattern: '^[0-9a-f]{16}$' }, password: '9f3c1a7be04d52c8' },
    { schema: { pattern: '^[0-9]{4}$' }, password: '4821' },
    { schema: { pattern: '^[A-Z][a-z]+"[0-9]$' }, password: 'Marzipan"7' },
    { schema: { format: 'uuid' }, password: '3f2b8c1e-7a4d-4e9b-b1c6-52d8e0a9f7c3' },
  ])('with a stand-in under $schema', async ({ schema, password }) => {
    const { changes, json, masks } = await share(schema, password);
    expect(changes).toEqual([]);
    expect(masks.find((mask) => mask.secret === password).mask).toHaveLength(password.length);
    expect(json).not.toContain(password.slice(-4));
    expect(json).not.toContain(password.slice(4, 8) || password);
  });

  test('with the usual mask where that is enough', async () =>
    expect((await share({ minLength: 4 }, S)).masks.map(({ mask }) => mask)).toEqual(['MASKED_1', 'MASKED_2']));

  test('or the change is reported', async () =>
    expect((await share({ pattern: '^marz[i]pan' }, 'marzipanotter')).changes).toEqual([
      'Masking changes Run A: the verdict on call 1 ("login") is different.',
    ]));
});

test("the wire's ids, signatures and images stay, but an id in the arguments does not", () => {
  const text = (value) =>
    paste({
      id: secret(3),
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: '', signature: secret(4) },
        {
          type: 'image',
          source: { type: 'base64', media_type: 'image/png', data: `${secret(5, 400)}/Tr0ub4dor9/Marzipan42/A` },
        },
        { type: 'tool_use', id: secret(6), name: 'find', input: { id: value } },
      ],
    }) + `\nNo result for ${secret(6)}`;
  expect(masked(text(S))).toBe(text('MASKED_1'));
});

test.each(['postgres', 'clickhouse'])('the ordinary word %s is masked only where it is a password', (word) => {
  const request = chat.request([chat.tool('query', object({ engine: { enum: [word] } }))]);
  const text = (password) => `${paste(request)}\n${word}://${word}:${password}@db/app`;
  expect(masked(text(word))).toBe(text('MASKED_1'));
});

test('a secret of any length is masked everywhere', () => {
  const long = 'many plain words '.repeat(2000).trim();
  expect(masked(JSON.stringify({ password: long, echo: long }))).not.toContain('plain');
});

describe('a mask that the user added', () => {
  const NAME = 'Zoë Lee & Co';
  test.each([
    { form: 'JSON', text: String.raw`"Zo\u00eb Lee \u0026 Co"` },
    { form: 'a URL', text: `?a=${encodeURIComponent(NAME)}` },
    { form: 'a form', text: String(new URLSearchParams({ a: NAME })) },
    { form: 'HTML', text: '<b>Zo&#235; Lee &amp; Co</b>' },
    { form: 'base64', text: Buffer.from(NAME).toString('base64') },
    { form: 'a longer base64 text', text: `q ${Buffer.from(`a${NAME}`).toString('base64')}` },
  ])('applies in $form', ({ text }) => {
    const { masks } = maskedSession(sessionOf(text), { added: [NAME], unmasked: [text, text.slice(2)] });
    expect(masks.find((mask) => mask.secret === NAME).places).toBe(1);
  });

  test('is read from the session, and is in neither the link nor the file', async () => {
    const session = { ...sessionOf('Ask Ann Lee.'), masks: { added: ['Ann Lee', 'Bob Ray'] } };
    const { json, link } = await createShareBundle(analyzer, session, NO_CHOICES, '');
    expect(json + JSON.stringify(await readLink(link)) + serializeSession({ ...session, runs: [] })).not.toMatch(
      /Ann|Bob/,
    );
  });
});

test.each([
  { text: `Expected a number, not "${S}".`, expected: 'Expected a number, not "MASKED_2".' },
  { text: `Got "${S.slice(0, 9)}…".`, expected: 'Got "MASKED_2…".' },
  { text: `'${S.slice(0, 6)}...${S.slice(-6)}'`, expected: "'MASKED_2...MASKED_2'" },
  { text: '{"password": "admin"} for admin', expected: '{"password": "MASKED_1"} for admin' },
  { text: 'Wait… Ann Lee', expected: 'Wait… MASKED_3' },
])('the secrets of a run are masked in $text', ({ text, expected }) => {
  const sources = [{ name: 'paste', text: `{"password":"admin","token":"${S}"}` }];
  expect(createTextMasker(secretsIn(sources, ['Ann Lee']))(text)).toBe(expected);
});
