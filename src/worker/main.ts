import { expose } from 'comlink';
import { analysisOf, isRunReference } from './run-cache';
import { isTextReference, textOf } from './text-cache';
import { TOPICS } from './topics';

type Questions = Record<string, (...args: unknown[]) => unknown>;

async function resolveArgument(arg: unknown): Promise<unknown> {
  if (isRunReference(arg)) return analysisOf(arg);
  return isTextReference(arg) ? textOf(arg) : arg;
}

async function answer(topic: keyof typeof TOPICS, question: string, args: unknown[]): Promise<unknown> {
  const resolved = await Promise.all(args.map(resolveArgument));
  const questions = (await TOPICS[topic]()) as unknown as Questions;
  return questions[question]!(...resolved);
}

export type AnswerQuestion = typeof answer;

expose(answer);
