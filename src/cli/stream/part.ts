import type { Span } from '../../core/json/passage';
import type { ReportedFinding } from '../../core/report';
import type { CallResult } from '../../core/reports/results';
import type { Totals } from '../../core/rules/totals';
import type { ConversationLabel } from '../../core/run/labels';
import type { Ties } from '../../core/run/ties';
import type { KnownSecret } from '../../core/session/masks/secrets';
import type { Summary } from '../../core/summary/counts';
import type { Segment } from './chunks';

/** A part is some lines of the input, which a thread checks as a run of its own. */
export interface PartTask {
  kind: 'check';
  segments: Segment[];
  /** It is one chunk, read for the first time, so its ties to other chunks are needed. */
  isChunk: boolean;
}

/** The texts that a report may show, and the places that they come from. */
export interface PartQuotes {
  texts: string[];
  spans: Span[];
}

/** A search for secrets in some texts of the report, and around some places of a part. */
export interface SecretsTask extends PartQuotes {
  kind: 'secrets';
  segments: Segment[];
}

export type Task = PartTask | SecretsTask;
export type AnswerTo<T extends Task> = T extends SecretsTask ? KnownSecret[] : PartAnswer;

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
}

export interface PartAnswer {
  /** A serialized `PartResults`. */
  results: Uint8Array;
  /** A serialized `PartQuotes`, which is empty for the JSON report. */
  quotes: Uint8Array;
  /** A serialized list of the part's `KnownSecret`s that have a name or a position. It is empty for the JSON report. */
  secrets: Uint8Array;
  /** For the JSON report: the items of each list, as written by `writeItems`. */
  sections: Partial<Record<Section, Uint8Array>>;
  /** The rest is only for a chunk. */
  ties?: Ties;
  readAs: Map<string, number>;
  syntaxes: Set<string>;
  description: string;
  groupings?: string[];
}
