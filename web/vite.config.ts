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

/** Only Amplify's ThemeProvider reads these, and the portal styles the forms itself. 9 KB gzipped. */
const amplifyWithoutTheme: Plugin = {
  name: 'amplify-without-theme',
  load: {
    filter: { id: /@aws-amplify\/ui\/.*\/theme\/tokens\/components\/index\.mjs$/ },
    handler: () => 'export const components = {};',
  },
};

/** Signing in draws a QR code only if the pool demands an authenticator, so fetch that code then. */
const amplifyWithLazyQrCode: Plugin = {
  name: 'amplify-with-lazy-qr-code',
  transform: {
    filter: { id: /@aws-amplify\/ui-react\/.*\/SetupTotp\.mjs$/ },
    handler: (code) =>
      code.replace(
        "import QRCode from 'qrcode';",
        "const QRCode = { toDataURL: async (text) => (await import('qrcode')).toDataURL(text) };",
      ),
  },
};

export default defineConfig({
  root: pathOf('.'),
  plugins: [react(), tailwindcss(), amplifyInEnglish, amplifyWithoutTheme, amplifyWithLazyQrCode],
  // An alias, as only that runs before every schema however the code is split into chunks.
  resolve: { alias: [{ find: /^zod$/, replacement: pathOf('zod-without-eval.ts') }] },
  logLevel: 'error',
  worker: { format: 'es' },
  build: { reportCompressedSize: false, assetsInlineLimit: 0 },
});
