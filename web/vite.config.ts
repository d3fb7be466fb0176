import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

const OTHER_LANGUAGE = /@aws-amplify\/ui\/.*\/dictionaries\/authenticator\/(?!en)(\w\w)\.mjs$/;

/** Amplify UI's translations are never shown, but resist tree shaking and weigh 20 KB gzipped. */
const amplifyInEnglish: Plugin = {
  name: 'amplify-in-english',
  load: {
    filter: { id: OTHER_LANGUAGE },
    handler: (id) => `export const ${OTHER_LANGUAGE.exec(id)?.[1]}Dict = {};`,
  },
};

export default defineConfig({
  root: pathOf('.'),
  plugins: [react(), tailwindcss(), amplifyInEnglish],
  // An alias, as only that runs before every schema however the code is split into chunks.
  resolve: { alias: [{ find: /^zod$/, replacement: pathOf('zod-without-eval.ts') }] },
  logLevel: 'error',
  worker: { format: 'es' },
  build: { reportCompressedSize: false, assetsInlineLimit: 0 },
});
