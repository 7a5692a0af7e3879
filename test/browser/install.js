import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Packs the library, and installs it in a copy of the React example, as a user would. */
export default function install({ provide }) {
  const app = mkdtempSync(join(tmpdir(), 'cistron-'));
  const run = (command, cwd) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });
  cpSync('examples/react', app, { recursive: true, filter: (path) => !/node_modules|dist/.test(path) });
  cpSync('test/browser/pages', join(app, 'pages'), { recursive: true });
  const archive = run(`npm pack --pack-destination "${app}"`).trim().split('\n').at(-1);
  run(`npm install --no-audit --no-fund ./${archive}`, app);
  provide('app', app);
  return () => rmSync(app, { recursive: true });
}
