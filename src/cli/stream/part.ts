import type { Span } from '../../core/json/passage';
import type { ReportedFinding } from '../../core/report';
import type { CallResult } from '../../core/reports/results';
import type { Totals } from '../../core/rules/totals';
import type { ConversationLabel } from '../../core/run/labels';
import type { Ties } from '../../core/run/ties';
import type { Summary } from '../../core/summary/counts';
import type { Segment } from './chunks';

/** A part is some lines of the input, which a thread checks as a run of its own. */
export interface PartTask {
  segments: Segment[];
  /** It is one chunk, read for the first time, so its ties to other chunks are needed. */
  isChunk: boolean;
}

/** Texts of the report to mask, with their places in a part. The answer is their masked forms, in the same order. */
export interface MaskTask {
  segments: Segment[];
  texts: string[];
  spans: (Span | undefined)[];
}

export type AnswerTo<Task> = Task extends MaskTask ? string[] : PartAnswer;

/** The lists of the JSON report, in order. Findings are in several, because those with no call come first. */
export type Section = 'conversations' | 'calls' | 'textCalls' | 'error' | 'warning' | 'note' | 'onCalls' | 'others';

/** What a part adds to the report. Its indexes count from the start of the part. */
export interface PartResults {
  totals: Totals;
  textCallCount: number;
  toolNames: string[];
  summary: Summary;
  /** Findings on a source or on shared definitions. Several parts may have the same one. */
  general: ReportedFinding[];
  /** The rest is filled only for the formats that show it. */
  findings: ReportedFinding[];
  conversations: ConversationLabel[];
  calls: CallResult[];
  /** Where each message and each counted value first occurs. */
  spans: Map<string, Span>;
}

export interface PartAnswer {
  /** A serialized `PartResults`. */
  results: Uint8Array;
  /** For the JSON report: the items of each list, as written by `writeItems`. */
  sections: Partial<Record<Section, Uint8Array>>;
  /** The rest is only for a chunk. */
  ties?: Ties;
  readAs: Map<string, number>;
  syntaxes: Set<string>;
  description: string;
  groupings?: string[];
}
