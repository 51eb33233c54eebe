import { AxeBuilder } from '@axe-core/playwright';
import { expect, record, test } from './support/studio';

const looks = [
  { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
  { colorScheme: 'dark', viewport: { width: 360, height: 740 } },
] as const;

for (const look of looks) {
  test.describe(`${look.colorScheme}, ${look.viewport.width} pixels wide`, () => {
    test.use(look);

    test('axe finds nothing in any mode or dialog', async ({ studio, page }) => {
      const check = async (ready: string | RegExp) => {
        await expect(page.locator('body')).toContainText(ready);
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html }) => `${id}: ${html}`),
        );
        expect.soft(found, String(ready)).toEqual([]);
      };
      await check('No route');
      await studio.enter('Repair');
      await check('1 edit will do');
      await studio.button('Apply repair 1').click();
      await studio.enter('Play');
      await check('Step through the solution');
      await studio.enter('Generate');
      await check('Made 6 levels');
      await studio.button('Keep 6 levels').click();
      await studio.enter('Packs');
      await check('Each can be won');
      await studio.enter('Edit');
      await studio.useTool('Own');
      await studio.button('New tile').click();
      await check('Save the tile');
      await studio.button('Close').click();
      await studio.submitText('{');
      await check(/Cannot read the text/);
      await studio.button('Close').click();
      await studio.openText(record);
      await studio.button('Solve').click();
      await check('Move 0 of 25');
      await studio.button('Share').click();
      await check('Export');
    });
  });
}
