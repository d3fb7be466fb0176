import * as z from 'zod';

const resolvers = z
  .array(z.union([z.ipv4(), z.ipv6()]))
  .min(1)
  .max(4);

/** Those with Amplify Hosting, Amazon Location's maps and places, Cognito and SES. */
const REGIONS = [
  'us-east-1',
  'us-east-2',
  'us-west-2',
  'ca-central-1',
  'sa-east-1',
  'eu-west-1',
  'eu-west-2',
  'eu-central-1',
  'eu-north-1',
  'ap-south-1',
  'ap-southeast-2',
  'ap-northeast-1',
] as const;

const httpsUrl = z
  .url({ protocol: /^https$/, hostname: z.regexes.domain, error: 'must be an https:// address' })
  .max(1000);

export const settingsSchema = z.strictObject({
  stage: z
    .string()
    .regex(
      /^[a-z][a-z0-9]{0,15}$/,
      'must be 1 to 16 lower-case letters or digits, starting with a letter',
    ),
  region: z.enum(REGIONS, `must be one of ${REGIONS.join(', ')}`).default('us-east-1'),
  firstAdminEmail: z.email(),
  brandName: z.string().trim().min(1).max(40).default('Starlink'),
  logoUrl: httpsUrl.optional(),
  passwordMinLength: z.int().min(6).max(99).default(6),
  signUp: z.boolean().default(true),
  sesSender: z.email().optional(),
  analyticsUrl: httpsUrl.optional(),
  alarmEmail: z.email().optional(),
  domain: z
    .string()
    .toLowerCase()
    .regex(z.regexes.domain, 'must be a host name, such as portal.example.com')
    .optional(),
  dnsFilters: z.strictObject({ malware: resolvers, malwareAndAdult: resolvers }).default({
    malware: ['1.1.1.2', '1.0.0.2', '2606:4700:4700::1112', '2606:4700:4700::1002'],
    malwareAndAdult: ['1.1.1.3', '1.0.0.3', '2606:4700:4700::1113', '2606:4700:4700::1003'],
  }),
  /** The most service lines, in all accounts, that the functions get memory for. */
  fleetSize: z.int().min(1).max(60_000).default(3000),
  usageBatchSize: z.int().min(1).max(250).default(250),
  usageBatchesPerTick: z.int().min(1).optional(),
  defaultUnlockingAction: z.enum(['release_kit', 'resume_service']).default('release_kit'),
  releaseNeedsApproval: z.boolean().default(true),
});

export type Settings = z.infer<typeof settingsSchema>;

export const stackNameOf = ({ stage }: Settings) => `StarlinkPortal-${stage}`;

export const localSettings = settingsSchema.parse({
  stage: 'local',
  firstAdminEmail: 'admin@example.com',
  sesSender: 'portal@example.com',
});
