import type { Remote } from 'comlink';
import type { ExportFormat } from '../../encoding/primitive.js';
import type { Lab } from '../lab/lab.js';
import { reportPage } from '../views/report.js';
import { sectionsFor } from '../views/sections.js';
import { byId, download, fill, on, pause, reporting } from './dom.js';

const sections = sectionsFor(document);

/** Everything about the model that the user has picked. */
export class Inspector {
  formula: string | undefined;

  constructor(readonly lab: Remote<Lab>) {
    const saving = (id: string, name: string, type: string, content: (formula: string) => Promise<string>) =>
      on(byId(id), 'click', () =>
        reporting('export-error', async () =>
          download(name, new Blob([await content(this.formula as string)], { type })),
        ),
      );
    saving('save-model', 'model.json', 'application/json', (formula) => lab.savedModel(formula));
    saving('save-command', 'command.sh', 'text/plain', async (formula) => `${await lab.command(formula)}\n`);
    saving('save-report', 'report.html', 'text/html', async (formula) => {
      const styles = Array.from(document.styleSheets[0].cssRules, ({ cssText }) => cssText).join('\n');
      return reportPage(document, [await lab.account(formula)], styles);
    });
    on(byId('format'), 'change', () => this.#showExport());
    on(byId('copy'), 'click', () =>
      reporting('export-error', async () => {
        await navigator.clipboard.writeText(byId('export').textContent ?? '');
        fill('copied', 'Copied.');
      }),
    );
  }

  clear(): void {
    this.formula = undefined;
    byId('inspector').hidden = true;
  }

  async show(formula: string): Promise<void> {
    this.formula = formula;
    const { lab } = this;
    const [portrait, classes, command] = await Promise.all([
      lab.portrait(formula),
      lab.classification(formula),
      lab.command(formula),
    ]);
    if (this.formula !== formula) return;
    fill('headline', sections.headline(portrait));
    fill('command', command);
    byId('edit').value = formula;
    await pause();
    fill('diagnostics', [classes && sections.classification(classes), sections.diagnostics(portrait)]);
    byId('editing').hidden = classes !== undefined;
    byId('inspector').hidden = false;
    await this.#showExport();
  }

  #showExport(): Promise<void> {
    fill('copied', undefined);
    fill('export', undefined);
    const format = byId('format').value as ExportFormat;
    return reporting('export-error', async () =>
      fill('export', await this.lab.exported(this.formula as string, format)),
    );
  }
}
