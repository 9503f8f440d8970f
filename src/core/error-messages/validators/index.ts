import type { Reader } from '../types';
import { pydantic } from './pydantic';

export const VALIDATORS: readonly Reader[] = [pydantic];
