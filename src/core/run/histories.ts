import { getOrCreate } from '../collections';
import { UNNAMED, type CallStep, type ModelRequest, type Step } from '../formats/events';
import type { Payload } from '../json/payload';

/** A shorter id is probably a counter, such as `call_0`, which every conversation repeats. */
const MIN_UNIQUE_ID_LENGTH = 16;

export const isCall = (step: Step): step is CallStep => step.type === 'call';

export const isModelStep = (step: Step): boolean => isCall(step) || (step.type === 'text' && step.role === 'assistant');

/** Whether the id is random, so that it names one call wherever it occurs. */
export function hasUniqueId({ id, name }: CallStep): boolean {
  return id !== undefined && id.length >= MIN_UNIQUE_ID_LENGTH && !id.includes(name);
}

/** Whether one call can be a copy of the other. Hosts replace ids and rewrite arguments, but seldom both. */
export function isSameCall(a: CallStep, b: CallStep): boolean {
  if (a.name !== b.name) return a.name === UNNAMED || b.name === UNNAMED;
  if (a.id !== undefined && a.id === b.id) return true;
  return a.arguments.equals(b.arguments) || a.arguments.hasGap || b.arguments.hasGap;
}

function payloadKey(payload: Payload | undefined): string {
  return payload?.rawText?.text ?? JSON.stringify(payload?.node?.value ?? null);
}

/** Equal for a step and its exact copy. Undefined for steps that hosts often change or drop between requests. */
export function stepKey(step: Step): string | undefined {
  if (step.type === 'call') return `${step.id} ${step.name} ${payloadKey(step.arguments)}`;
  if (step.type === 'result') return payloadKey(step.content);
  return step.role === 'user' || step.role === 'assistant' ? step.text.text : undefined;
}

/** A node in a prefix tree of histories. Histories that start with equal keys share their nodes. */
export class HistoryNode {
  /** Most nodes have one child, which needs no map. */
  private firstChild: HistoryNode | undefined;
  private otherChildren: Map<string, HistoryNode> | undefined;

  constructor(
    readonly key = '',
    readonly parent?: HistoryNode,
  ) {}

  child(key: string): HistoryNode {
    if ((this.firstChild ??= new HistoryNode(key, this)).key === key) return this.firstChild;
    return getOrCreate((this.otherChildren ??= new Map()), key, () => new HistoryNode(key, this));
  }

  get isLeaf(): boolean {
    return this.firstChild === undefined;
  }

  childKeys(): string[] {
    return this.firstChild ? [this.firstChild.key, ...(this.otherChildren?.keys() ?? [])] : [];
  }
}

/** The histories of a run's requests. A request is added when it is first needed. */
export class HistoryTree {
  private readonly root = new HistoryNode();
  private readonly ends = new WeakMap<ModelRequest, HistoryNode>();

  constructor(private readonly unadded: ModelRequest[]) {}

  /** The keys of the steps that follow a node in any history of the run. */
  keysAfter(node: HistoryNode): string[] {
    for (const request of this.unadded.splice(0)) this.endOf(request);
    return node.childKeys();
  }

  endOf(request: ModelRequest): HistoryNode {
    return getOrCreate(this.ends, request, () =>
      request.steps.reduce((node, step) => {
        const key = stepKey(step);
        return key === undefined ? node : node.child(key);
      }, this.root),
    );
  }
}
