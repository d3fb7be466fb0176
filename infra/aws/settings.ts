import * as z from 'zod';

const resolvers = z
  .array(z.union([z.ipv4(), z.ipv6()]))
  .min(1)
  .max(4);

const settingsSchema = z.strictObject({
  stage: z.string().regex(/^[a-z][a-z0-9]{0,15}$/),
  region: z.string().default('us-east-1'),
  firstAdminEmail: z.email(),
  brandName: z.string().min(1).default('Starlink'),
  logoUrl: z.url({ protocol: /^https$/ }).optional(),
  passwordMinLength: z.int().min(6).max(99).default(6),
  signUp: z.boolean().default(true),
  sesSender: z.email().optional(),
  analyticsUrl: z.url({ protocol: /^https$/ }).optional(),
  alarmEmail: z.email().optional(),
  domain: z.hostname().optional(),
  dnsFilters: z.strictObject({ malware: resolvers, malwareAndAdult: resolvers }).default({
    malware: ['1.1.1.2', '1.0.0.2', '2606:4700:4700::1112', '2606:4700:4700::1002'],
    malwareAndAdult: ['1.1.1.3', '1.0.0.3', '2606:4700:4700::1113', '2606:4700:4700::1003'],
  }),
  usageBatchSize: z.int().min(1).max(250).default(250),
  usageBatchesPerTick: z.int().min(1).optional(),
  defaultUnlockingAction: z.enum(['release_kit', 'resume_service']).default('release_kit'),
  releaseNeedsApproval: z.boolean().default(true),
});

export type Settings = z.infer<typeof settingsSchema>;

export const localSettings = settingsSchema.parse({
  stage: 'local',
  firstAdminEmail: 'admin@example.com',
  sesSender: 'portal@example.com',
});
