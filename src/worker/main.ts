import { expose } from 'comlink';
import { analysisOf, isRunReference } from './run-cache';
import { isTextReference, textOf } from './text-cache';
import { joinTexts, type PieceMessage } from './text-pieces';
import { TOPICS } from './topics';

type Questions = Record<string, (...args: unknown[]) => unknown>;

/** Long enough for a question that was sent while the worker loaded to arrive. */
const WARM_UP_DELAY_MS = 100;

let isUnused = true;
/** The pieces of the long texts of the next question. */
const pieces: string[] = [];

async function resolveArgument(arg: unknown): Promise<unknown> {
  if (isRunReference(arg)) return analysisOf(arg);
  return isTextReference(arg) ? textOf(arg) : arg;
}

async function answer(topic: keyof typeof TOPICS, question: string, args: unknown[]): Promise<unknown> {
  isUnused = false;
  const resolved = await Promise.all(joinTexts(args, pieces).map(resolveArgument));
  const questions = (await TOPICS[topic]()) as unknown as Questions;
  return questions[question]!(...resolved);
}

export type AnswerQuestion = typeof answer;

addEventListener('message', ({ data: { piece } }: MessageEvent<Partial<PieceMessage>>) => {
  if (piece === undefined) return;
  isUnused = false;
  pieces.push(piece);
});
expose(answer);
// Many pastes have an error message. Its readers download while the first paste is read and validated.
void import('../core/error-messages/readers');
setTimeout(() => isUnused && void import('./warm-up').then(({ warmUp }) => warmUp(() => isUnused)), WARM_UP_DELAY_MS);
