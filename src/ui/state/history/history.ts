import { copyOf, mapStrings } from '../../../core/map-strings';
import { TEXT_FIELDS, type Session } from '../../../core/session/session';
import { applyChanges, diff, invert, isEqual, isTextChange, valueAt, type Change, type Path } from './changes';
import { describeChange, goToChange } from './places';

const MAX_STEPS = 500;
/** The latest step is kept whatever its size. */
const MAX_CHARACTERS = 50_000_000;
/** A longer pause in typing starts a new step. */
const TYPING_PAUSE_MS = 1000;
/** A character may be two code units. */
const MAX_KEYSTROKE_LENGTH = 2;

/** Settings are not undone. For example, undoing an edit must not remove a mask that was added after it. */
const UNDOABLE: Path[] = [['runs'], ...TEXT_FIELDS];
/** These settings are indexes into the runs, so they are undone together with a change to the runs. */
const RUN_REFERENCES: Path[] = ['runA', 'runB', 'conversationA', 'conversationB'].map((field) => ['diff', field]);

/** What one Undo reverts. */
export interface HistoryStep {
  /** For example, "Removed mcp.log". */
  label: string;
  /** The first one is the place that Undo shows. */
  changes: [Change, ...Change[]];
  characters: number;
}

/** The last item of each list is the next to be undone or redone. */
export interface Steps {
  undo: HistoryStep[];
  redo: HistoryStep[];
}

export type Direction = keyof Steps;

const diffFields = (paths: Path[], before: Session, after: Session): Change[] =>
  paths.flatMap((path) => diff(valueAt(before, path), valueAt(after, path), path));

function createStep(before: Session, after: Session, label: string | undefined): HistoryStep | undefined {
  const changes = diffFields(UNDOABLE, before, after);
  // A name or an original often changes only as a side effect.
  const main = changes.find(({ path }) => !['name', 'original'].includes(String(path.at(-1)))) ?? changes[0];
  if (!main) return undefined;
  const others = changes.filter((change) => change !== main);
  if (!isTextChange(main)) others.push(...diffFields(RUN_REFERENCES, before, after));
  let characters = 0;
  mapStrings(changes, (text) => {
    characters += text.length;
    return text;
  });
  return { label: label ?? describeChange(main, after), changes: [main, ...others], characters };
}

/** Equal for keystrokes that belong in one step, and undefined for any other change. */
function typingKind(change: Change): string | undefined {
  if (!isTextChange(change)) return undefined;
  const { path, removed, inserted } = change;
  return (inserted || removed).trim().length <= MAX_KEYSTROKE_LENGTH ? [...path, inserted === ''].join() : undefined;
}

/** Typing over a selection starts a step. */
const isReplacement = ({ removed, inserted }: Change): boolean => removed !== '' && inserted !== '';

/** The undo history of one session. It compares states, so no edit can bypass it. */
export class History {
  /** Increases with every change except those to the view. */
  revision = 0;
  private typing?: { kind: string; before: Session; time: number };

  /** `session` is the latest state. It is replaced, and never changed in place. */
  constructor(
    public session: Session,
    readonly steps: Steps = { undo: [], redo: [] },
  ) {}

  /** Takes a copy of the session's new state. Returns the step, if a text or a run has changed. */
  record(session: Session, time: number, label?: string): HistoryStep | undefined {
    const [before, after] = [this.session, copyOf(session)];
    this.session = after;
    if (isEqual({ ...before, view: undefined }, { ...after, view: undefined })) return undefined;
    this.revision++;
    let step = createStep(before, after, label);
    if (!step) return undefined;

    const kind = label === undefined ? typingKind(step.changes[0]) : undefined;
    const previous = isReplacement(step.changes[0]) ? undefined : this.typing;
    const isContinued = previous !== undefined && previous.kind === kind && time - previous.time < TYPING_PAUSE_MS;
    if (isContinued) {
      this.steps.undo.pop();
      step = createStep(previous.before, after, label) ?? step;
    }
    this.typing = kind === undefined ? undefined : { kind, before: isContinued ? previous.before : before, time };
    this.steps.undo.push(step);
    this.steps.redo = [];
    this.dropOldSteps();
    return step;
  }

  /** Undoes or redoes one step in `session`, which must equal the latest state, and sets its view to that place. */
  move(direction: Direction, session: Session): { label: string; change: Change } | undefined {
    const step = this.steps[direction].pop();
    if (!step) return undefined;
    this.steps[direction === 'undo' ? 'redo' : 'undo'].push(step);
    const orient = (change: Change): Change => (direction === 'undo' ? invert(change) : change);
    const change = orient(step.changes[0]);
    applyChanges(session, step.changes.map(orient));
    goToChange(change, session);
    this.session = copyOf(session);
    this.revision++;
    this.typing = undefined;
    return { label: step.label, change };
  }

  private dropOldSteps(): void {
    const { undo } = this.steps;
    let characters = undo.reduce((sum, step) => sum + step.characters, 0);
    while (undo.length > MAX_STEPS || (undo.length > 1 && characters > MAX_CHARACTERS)) {
      characters -= undo.shift()?.characters ?? 0;
    }
  }
}
