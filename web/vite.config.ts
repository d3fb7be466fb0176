import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: pathOf('.'),
  plugins: [react(), tailwindcss()],
  // An alias, as only that runs before every schema however the code is split into chunks.
  resolve: { alias: [{ find: /^zod$/, replacement: pathOf('zod-without-eval.ts') }] },
  logLevel: 'error',
  worker: { format: 'es' },
  build: { reportCompressedSize: false, assetsInlineLimit: 0 },
});
