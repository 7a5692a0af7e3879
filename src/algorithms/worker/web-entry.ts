// Vite's dev server serves a package's worker file as it is, and a browser cannot load the CommonJS
// that our modules import. By its name, the package resolves to the copy that Vite has bundled.
import { serveBuiltIn } from 'cistron';

serveBuiltIn();
