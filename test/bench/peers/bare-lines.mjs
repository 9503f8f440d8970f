// The minimal check of a file of conversations: parses each line, and validates each call with a cached Ajv function.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Ajv2020 } from 'ajv/dist/2020.js';

const ajv = new Ajv2020({ allErrors: true, strict: false });
const validators = new Map();
let failing = 0;

for await (const line of createInterface({ input: createReadStream(process.argv[2]) })) {
  const record = JSON.parse(line);
  const { tools, messages } = record.request ?? record;
  for (const message of record.response ? [record.response.choices[0].message] : messages) {
    for (const { function: call } of message.tool_calls ?? []) {
      const { parameters } = tools.find((tool) => tool.function.name === call.name).function;
      const key = JSON.stringify(parameters);
      if (!validators.has(key)) validators.set(key, ajv.compile(parameters));
      if (!validators.get(key)(JSON.parse(call.arguments))) failing++;
    }
  }
}
console.log(failing);
