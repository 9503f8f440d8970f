import type { CheckPaneName } from '../../core/panes/check';

const write = (value: unknown): string => JSON.stringify(value, null, 2);
const object = (properties: object, required: string[]): object => ({ type: 'object', properties, required });

const customer = { type: 'string', description: 'The id on the invoice, such as C-2048' };
const limit = { type: 'integer', description: 'How many orders to list' };

/** The texts for "Show an example" in an empty pane. */
export const EXAMPLES: Record<CheckPaneName, Record<string, string>> = {
  arguments: {
    value: write({ customer: 'C-2048', status: 'Shipped', limit: '5' }),
    parameters: write(object({ customer, status: { type: 'string' }, limit }, ['customer'])),
    inputSchema: write({
      name: 'search_orders',
      inputSchema: object({ customer, status: { enum: ['open', 'shipped', 'returned'] }, limit }, ['customer']),
    }),
  },
  result: {
    value: write({
      content: [{ type: 'text', text: '12 in stock' }],
      structuredContent: { sku: 'LAMP-7', in_stock: '12' },
    }),
    schema: write(
      object({ sku: { type: 'string' }, in_stock: { type: 'integer', description: 'Units ready to ship' } }, [
        'sku',
        'in_stock',
      ]),
    ),
  },
};
