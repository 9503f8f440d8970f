export { catalog } from './catalog';
export { conversion } from './conversion';
export { tokenCounts } from './cost';
export { detail } from './detail';
