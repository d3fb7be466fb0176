import { config } from 'zod/v4';

// Zod otherwise tries `new Function` when the first schema is made, which the CSP forbids.
config({ jitless: true });

export * from 'zod/v4';
