import type { Reader } from '../types';
import { ajv } from './ajv';
import { go } from './go';
import { jackson } from './jackson';
import { jsonschema } from './jsonschema';
import { pydantic } from './pydantic';
import { pythonCall } from './python-call';
import { serde } from './serde';
import { systemTextJson } from './system-text-json';
import { typeBox } from './typebox';
import { valibot } from './valibot';
import { zod } from './zod';

export const VALIDATORS: readonly Reader[] = [
  pydantic,
  zod,
  ajv,
  jsonschema,
  valibot,
  typeBox,
  serde,
  go,
  jackson,
  systemTextJson,
  pythonCall,
];
