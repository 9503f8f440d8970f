import type { Reader } from '../types';
import { mcpTypeScript } from './mcp-typescript';

/** Frameworks that wrap the error of a validator or a parser. They give the tool's name and what was checked. */
export const WRAPPERS: readonly Reader[] = [mcpTypeScript];
