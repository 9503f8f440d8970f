import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskSession } from '../../../src/core/session/masks';
import { mapStrings } from '../../../src/core/session/session';
import { createShareBundle } from '../../../src/core/session/share-bundle';
import { analyzer, chat, object, paste } from '../support';
import { KEYS, privateKey, secret } from './secrets';
import { masked, NO_CHOICES, sessionOf } from './sessions';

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
    for (const template of ['Use\n§, or "§".', 'prod-§', 'x_§', '\x1b[32m§\x1b[0m', 'a%0A§']) check(template, key);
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
    '{"secrets":{"id":"a1b2c3d4e5f6a7b8","github":"§"}}',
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
  '{"nextPageToken":"Ab3dE5gH7jK9","_meta":{"progressToken":"abc-123456"},"key":"PROJ-12345"}',
  '{"cookie":{"type":"string"},"set-cookie":null} {"description":"Args:\\n  api_key: Authentication key"}',
  '{"token":"ETH"} {"token":"Hello123","logprob":-0.1}',
  '{"content":"Enter your password:","role":"user"} {"url":"/login?password=","n":"1"}',
  '{"password":null,"api_key":"","secret":true,"token":"<your token>","passwd":"string"}',
  'curl -H "Authorization: Bearer $OPENAI_API_KEY" -H "x-api-key: ${KEY}" http://localhost:8080/a@b',
  'client = OpenAI(api_key=os.environ["KEY"], password=None)',
  'task-management-for-large-teams and sk-learn-model-selection-guide',
  '{"signature":"Ab3dE5gH7jK9mN1pQ2sT4vW6","thoughtSignature":"Ab3dE5gH7jK9mN1pQ2sT4vW6"}',
  'WWW-Authenticate: Bearer resource_metadata="https://example.com/about"',
  '{"pin":13,"code":"A1b2C3d4","country_code":"0081","cost_per_token":0.000015,"has_password":"yes"}',
  '{"credentials":"same-origin","pwd":"/home/ann/app","cookie":"chocolate chip"}',
  'docker run -u 1000:1000 app',
  '{"key":"uploads/a1b2c3d4e5f6a7b8.png","session_id":"a1b2c3d4e5f6a7b8","appid":"com.example.notes"}',
  '{"text":"{&quot;password&quot;:{&quot;type&quot;:&quot;string&quot;},&quot;secret&quot;:&quot;&quot;}"}',
  '{"text":"The password’s length is eight. Type “password”, then “user”."}',
  'https://example.com/servers/customer-support-knowledge-base/mcp https://example.com/commit/a1b2c3d4e5f6a7b8c9d0e1f2',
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
  expect(masked('{"password":"test","a":"latest test"}')).toBe('{"password":"MASKED_1","a":"latest MASKED_1"}');
  expect(masked('{"password":"password"}')).toBe('{"password":"MASKED_1"}');
});

test.each(['{"pin":§}', '{"otp":"§"}', '{"card":{"cvv":"§"}}', 'My PIN is §.', '{"verification_code":"§"}'])(
  'a numeric code in %s',
  (template) => expect(masked(template.replace('§', '4821'))).toBe(template.replace('§', '9990000001')),
);

test('a cached scan gives the same masks under other choices', () => {
  const session = sessionOf(`{"password":"${S}","secret":"${secret(2)}"}`);
  const scanCache = new Map();
  for (const choices of [NO_CHOICES, { unmasked: [S], added: ['secret'] }, NO_CHOICES]) {
    expect(maskSession(session, choices, { scanCache })).toEqual(maskSession(session, choices));
  }
});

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
  expect(maskSession(planted, NO_CHOICES).session).toEqual(mapStrings(session, (text) => `${text} MASKED_1`));
});

test('the user can remove a mask and add one', () => {
  const text = `{"password":"${S}","secret":"${secret(2)}","who":"Ann \\"A\\" Lee"}`;
  expect(masked(text, { unmasked: [S], added: ['Ann "A" Lee'] })).toBe(
    `{"password":"${S}","secret":"MASKED_2","who":"MASKED_3"}`,
  );
});

test('an excerpt is masked with the secrets found in the full session', () => {
  const { session, masks } = maskSession(sessionOf(`say ${S}`), NO_CHOICES, {
    fullSession: sessionOf(`password=${S} ${KEYS.aws}`),
  });
  expect(session.runs[0].sources[0].text).not.toContain(S);
  expect(masks).toMatchObject([{ secret: S, kind: 'password', places: 1 }]);
});

test('a verdict that masking changes is reported', async () => {
  const run = (minLength) =>
    paste(
      chat.request([chat.tool('login', object({ password: { type: 'string', minLength } }))]),
      chat.response(chat.assistant(chat.call('call_1', 'login', { password: S }))),
    );
  expect((await createShareBundle(analyzer, sessionOf(run(4)), NO_CHOICES, '')).changes).toEqual([]);
  expect((await createShareBundle(analyzer, sessionOf(run(16)), NO_CHOICES, '')).changes).toEqual([
    'Masking changes Run A: the verdict on call 1 ("login") is different.',
  ]);
});
