import example from '../../settings.example.json' with { type: 'json' };
import { buildAssets } from '../build/assets';
import { checkedApp } from './checked-app';
import { localSettings, settingsSchema } from './settings';

const ses = { sesSender: 'portal@example.com' };
const domain = { domain: 'portal.example.com' };

/** SES and a domain each change which resources the stack has. */
const productionStages = [
  { stage: 'plain' },
  { stage: 'ses', ...ses },
  { stage: 'domain', ...domain },
  { stage: 'sesdomain', ...ses, ...domain },
].map((variant) => settingsSchema.parse({ ...example, ...variant }));

await buildAssets();
checkedApp([localSettings, ...productionStages]);
