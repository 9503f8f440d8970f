export { copies, detail } from './detail';
export { adjacentFinding, fixes } from './findings';
export { filterRows } from './filter';
export { rowViews } from './list';
export { overview } from './overview';
export { isTraffic } from './paste';
