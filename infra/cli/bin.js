#!/usr/bin/env node
await import('./install.js');
const { register } = await import('tsx/esm/api');
register();
await import('./main.ts');
