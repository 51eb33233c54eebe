import { test as base, expect, type Page } from '@playwright/test';
import { downloadBy, downloadsPath } from './downloads';

type Cell = [row: number, col: number];

export const record = '7650+42+E2302B12+C9';

/** The page, worked through its real controls. */
export class Studio {
  constructor(readonly page: Page) {}

  get board() {
    return this.page.getByRole('application');
  }
  get status() {
    return this.page.getByRole('status');
  }
  get alert() {
    return this.page.getByRole('alert');
  }
  get name() {
    return this.page.getByLabel('Level name');
  }
  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }
  figure(name: string) {
    return this.page.locator(`dt:text-is("${name}") + dd`);
  }

  async visit(fragment = '') {
    await this.page.goto(`./${fragment}`);
    await expect(this.status).toBeVisible();
  }

  async enter(mode: string) {
    const tab = this.page.getByRole('navigation').getByRole('button', { name: mode });
    await tab.click();
    await expect(tab).toHaveAttribute('aria-current', 'page');
  }

  radio(name: string) {
    return this.page.getByRole('radio', { name, exact: true });
  }
  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }
  get notice() {
    return this.page.locator('.notice');
  }
  /** Where a screen reader is told that the pieces stand. */
  get places() {
    return this.page.locator('.board > [aria-live]');
  }
  /** The cards of a gallery. */
  cards(label: string) {
    return this.page.getByRole('list', { name: label }).locator('button.card');
  }

  /** Chooses a group of tools, a tool or one of its options, each in turn. */
  async useTool(...names: string[]) {
    for (const name of names) {
      await this.drawn();
      await this.radio(name).check();
    }
  }

  /** Types over a field's text, and stays in it. */
  async type(label: string, text: string) {
    await this.field(label).focus();
    await this.press('Control+A');
    await this.page.keyboard.type(text);
  }

  async set(label: string, value: string | number) {
    await this.drawn();
    const field = this.field(label);
    // Under Firefox, fill() adds to a number that is there.
    await field.press('Control+A');
    await this.page.keyboard.press('Delete');
    await field.fill(String(value));
    await field.blur();
  }

  async submitText(text: string) {
    await this.button('Open').click();
    await this.page.getByLabel('Level text').fill(text);
    await this.button('Open the text').click();
  }

  async openText(text: string) {
    await this.submitText(text);
    await expect(this.page.getByRole('dialog')).toBeHidden();
  }

  async chooseFile(name: string, buffer: Buffer, mimeType = 'text/plain') {
    await this.button('Open').click();
    const chooser = this.page.waitForEvent('filechooser');
    await this.button('Choose a file').click();
    await (await chooser).setFiles({ name, mimeType, buffer });
  }

  /**
   * The page may hold a drawing back for half a frame, and input sent meanwhile would meet the old
   * one. Timers fire in order, so this ends after any such drawing, however slow the machine.
   */
  drawn() {
    return this.page.evaluate(
      () => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 17)),
    );
  }

  /** Where the middle of a cell is on the screen. Fractions lead off the middle. */
  async pointOf(cell: Cell) {
    await this.drawn();
    return this.board.locator('svg').evaluate((svg: SVGSVGElement, [row, col]) => {
      const { x, y } = new DOMPoint(col + 0.5, row + 0.5).matrixTransform(
        svg.getScreenCTM() ?? undefined,
      );
      return { x, y };
    }, cell);
  }

  /** Presses on the first cell, and drags through any others. */
  async stroke(...cells: Cell[]) {
    for (const [index, cell] of cells.entries()) {
      const { x, y } = await this.pointOf(cell);
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async press(...keys: string[]) {
    await this.drawn();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async export(format: string): Promise<Buffer> {
    await this.button('Share').click();
    const contents = await downloadBy(this.button(format));
    await this.button('Close').click();
    return contents;
  }

  /** The controls that the notice lies over. */
  coveredControls() {
    return this.notice.evaluate((notice) => {
      const box = notice.getBoundingClientRect();
      const isUnder = (control: Element) => {
        const { left, right, top, bottom } = control.getBoundingClientRect();
        return left < box.right && right > box.left && top < box.bottom && bottom > box.top;
      };
      const controls = document.querySelectorAll(':is(header, main) :is(button, input, select)');
      return Array.from(controls)
        .filter(isUnder)
        .map(({ outerHTML }) => outerHTML);
    });
  }

  async link() {
    await this.button('Share').click();
    await expect(this.field('Link')).toHaveValue(/#/);
    const link = await this.field('Link').inputValue();
    await this.button('Close').click();
    return link;
  }

  /** Drops files on the page, by name. */
  async drop(files: Record<string, string>) {
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files))
        dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, files);
  }

  async paste(text: string) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
  }

  async level() {
    return JSON.parse(String(await this.export('JSON'))) as Record<string, unknown>;
  }
}

/** Every test fails on an uncaught error, or on a request that leaves the site. */
export const test = base.extend<{ studio: Studio }>({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, downloadsPath }),
    { scope: 'worker' },
  ],
  async studio({ page, baseURL }, use) {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') faults.push(message.text());
    });
    page.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(String(baseURL)) && !url.startsWith('blob:')) faults.push(url);
    });
    const studio = new Studio(page);
    await studio.visit();
    await use(studio);
    expect(faults).toEqual([]);
  },
});

export { expect };

/** A room of bare floor, with the start and the goal in opposite corners. */
export const room = (side: number, fill = '.') =>
  Array.from({ length: side }, () => fill.repeat(side))
    .join('\n')
    .replace(/^./, 'S')
    .replace(/.$/, 'G');
