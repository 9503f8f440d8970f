import { expose } from 'comlink';
import { analysisOf, isRunReference } from './held-runs';
import { isTextReference, textOf } from './held-texts';
import { TOPICS } from './topics';

type Questions = Record<string, (...args: unknown[]) => unknown>;

async function answer(topic: keyof typeof TOPICS, question: string, args: unknown[]): Promise<unknown> {
  const resolved = await Promise.all(
    args.map(async (arg) => (isRunReference(arg) ? analysisOf(arg) : isTextReference(arg) ? textOf(arg) : arg)),
  );
  const questions = (await TOPICS[topic]()) as unknown as Questions;
  return questions[question]!(...resolved);
}

export type Answerer = typeof answer;

expose(answer);
