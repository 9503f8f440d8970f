import { decodeFile } from '../core/read/decode';
import type { Source } from '../core/read/types';
import type { InputFile } from './job';

export const toSource = ({ name, bytes }: InputFile): Source => ({ name, text: decodeFile(bytes) });
