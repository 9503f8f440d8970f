import { readFileSync } from 'node:fs';
import { bareCheck } from './bare.mjs';

console.log(bareCheck(readFileSync(process.argv[2], 'utf8')));
