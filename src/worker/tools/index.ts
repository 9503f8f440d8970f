export { catalog } from './catalog';
export { conversion } from './conversion';
export { cost } from './cost';
export { detail } from './detail';
