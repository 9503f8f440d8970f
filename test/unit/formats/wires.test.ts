import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analysisOf, paste, reportOf, textAt } from '../support';
import { BREST, callsOf, replyOf, runOf, TIDE } from './support';
import { WIRES } from './wires';

const CALLS = [
  { id: 'call_a', name: 'tide', sent: BREST },
  { id: 'call_b', name: 'tide', sent: { port: 7 } },
];
const split = (call, cuts: number[]) => {
  const text = JSON.stringify(call.sent);
  const points = [0, ...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length];
  return { ...call, fragments: points.slice(1).map((end, i) => text.slice(points[i], end)) };
};
const FORMATS = Object.entries(WIRES).map(([format, wire]) => ({ format, ...wire }));
const STREAMS = FORMATS.filter(({ stream }) => stream);
const FRAGMENTED = STREAMS.filter(({ format }) => format !== 'gemini' && format !== 'ollama');

describe.each(FORMATS)('$format', ({ format, request, response }) => {
  const conversation = [request(TIDE, []), response(CALLS), request(TIDE, CALLS)];

  test('checks each call once, and gives it its result', async () => {
    const { calls, tools } = await reportOf(...conversation);
    expect(tools).toEqual([{ name: 'tide' }]);
    expect(calls.map(({ verdict }) => verdict)).toEqual(['valid', 'invalid']);
    expect(callsOf(...conversation)).toEqual(['tide {"port":"Brest"} → high', 'tide {"port":7} → high']);
  });

  test('is recognised, and its settings get the common names', () => {
    const { exchanges, pairingErrors, sources } = runOf(...conversation);
    expect(exchanges.map((exchange) => [exchange.request?.format, exchange.replies[0]?.format])).toEqual([
      [format, format],
      [format, undefined],
    ]);
    expect(exchanges[0].request.settings.get('max_tokens').value).toBe(9);
    expect([pairingErrors, sources[0].unknown]).toEqual([[], []]);
  });

  test('reads the same from one array, and from a history alone', () => {
    expect(callsOf(conversation)).toEqual(callsOf(...conversation));
    expect(callsOf(request(TIDE, CALLS))).toEqual(callsOf(...conversation));
  });

  test('does not throw when any one value is of another type', () => {
    const events = [...conversation, ...(WIRES[format].stream?.(CALLS.map((call) => split(call, [5]))) ?? [])];
    let values = 0;
    JSON.stringify(events, (_, value) => (values++, value));
    for (const wrong of [null, 7, 'x', [], [null], {}]) {
      for (let target = 1; target < values; target++) {
        let seen = 0;
        const text = JSON.stringify(events, (_, value) => (seen++ === target ? wrong : value));
        expect(() => callsOf(text), text).not.toThrow();
      }
    }
  });
});

describe.each(STREAMS)('a stream of $format', ({ request, response, stream }) => {
  test('agrees with the unsplit message, wherever it is split and however it is written', () => {
    const call = fc.record({
      name: fc.constantFrom('tide', 'moon'),
      sent: fc.dictionary(fc.string(), fc.oneof(fc.string({ unit: 'binary' }), fc.jsonValue({ maxDepth: 2 })), {
        maxKeys: 3,
      }),
      cuts: fc.array(fc.nat(), { maxLength: 8 }),
    });
    const form = fc.constantFrom(
      (events) => events,
      (events) => [events],
      (events) => events.map((event) => `data: ${JSON.stringify(event)}\n`),
    );
    fc.assert(
      fc.property(fc.array(call, { minLength: 1, maxLength: 3 }), form, (drawn, write) => {
        const calls = drawn.map((one, index) => split({ ...one, id: `call_${index}` }, one.cuts));
        const unsplit = callsOf(response(calls));
        expect(unsplit).toHaveLength(calls.length);
        expect(callsOf(...write(stream(calls)))).toEqual(unsplit);
      }),
      { seed: 5, numRuns: 60 },
    );
  });

  test('belongs to the request before it, and is not counted again in the next', () => {
    const events = stream(CALLS.map((call) => split(call, [4])));
    const { calls, exchanges } = runOf(request(TIDE, []), ...events, request(TIDE, CALLS));
    expect(exchanges.map(({ replies }) => replies.length)).toEqual([1, 0]);
    expect(exchanges[0].replies[0].isIncomplete).toBeUndefined();
    expect(calls.map(({ model }) => model.result?.content?.passage.text)).toEqual(['high', 'high']);
  });

  test('is incomplete without its end', () => {
    const events = stream(CALLS.map((call) => split(call, [4])));
    const reply = replyOf(...events.slice(0, Math.max(2, events.length - 2)));
    expect([reply.isIncomplete, reply.stop, reply.steps.length]).toEqual([true, undefined, 2]);
  });
});

describe.each(FRAGMENTED)('the fragments of $format', ({ request, stream }) => {
  const events = stream([{ ...CALLS[1], sent: { port: 777 }, fragments: ['{"po', 'rt":777', '}'] }]);
  const middle = events.findIndex((event) => JSON.stringify(event).includes('"rt\\":777"'));

  test('are kept, and a finding points into the one with the error', async () => {
    const text = paste(request(TIDE, []), ...events);
    const { calls, findings } = await analysisOf(text);
    const { fragments } = calls[0].model.step;
    expect(fragments.map((fragment) => fragment.text)).toEqual(['{"po', 'rt":777', '}']);
    expect(textAt(text, fragments[1].event)).toBe(JSON.stringify(events[middle]));
    const { place } = findings.find(({ call }) => call);
    expect([textAt(text, place), place.span().start]).toEqual(['777', text.indexOf('777')]);
  });

  test('show what arrived before the capture ended', () => {
    expect(callsOf(...events.slice(0, middle + 1))).toEqual(['tide {"port":777']);
  });
});
