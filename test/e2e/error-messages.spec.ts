import { expect, open, pasteOnPage, test } from './fixtures';

const MESSAGE = `Error executing tool book_room: 1 validation error for book_roomArguments
guests
  Input should be a valid list [type=list_type, input_value='["Ada", "Max"]', input_type=str]
    For further information visit https://errors.pydantic.dev/2.12/v/list_type`;

test('an error message alone is explained beside its source', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, MESSAGE);
  await expect(page.getByTestId('summary')).toHaveAttribute('data-errors', '1');
  const explanation = page.getByText('/guests is a string that contains an array').first();
  const source = page.getByText('input_type=str]').first();
  await expect(explanation).toBeVisible();
  await expect(source).toBeVisible();
  // The editor replaces a line's elements when it draws the line again.
  const { x } = await explanation.boundingBox();
  await expect.poll(async () => (await source.boundingBox())?.x ?? Infinity).toBeLessThan(x);
});
