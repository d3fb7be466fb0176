import * as z from 'zod';

const settingsSchema = z.strictObject({
  stage: z.string().regex(/^[a-z][a-z0-9]{0,15}$/),
  region: z.string().default('us-east-1'),
  firstAdminEmail: z.email(),
  brandName: z.string().min(1).default('Starlink'),
  logoUrl: z.url({ protocol: /^https$/ }).optional(),
  passwordMinLength: z.int().min(6).max(99).default(6),
});

export type Settings = z.infer<typeof settingsSchema>;

export const localSettings = settingsSchema.parse({
  stage: 'local',
  firstAdminEmail: 'admin@example.com',
});
