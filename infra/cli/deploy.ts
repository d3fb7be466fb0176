import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { stackNameOf, type Settings } from '../aws/settings';
import { buildAssets } from '../build/assets';
import { checkDeployedFormat } from './deployed-format';
import { preflight } from './preflight';
import { readSettings } from './settings-file';
import { UsageError } from './usage-error';

export interface DeployOptions {
  settings: string;
  output: string;
  profile?: string;
  bootstrap?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  skipPreflight?: boolean;
}

/** Returns whether the command succeeded. */
type CdkCli = (args: string[], region: string) => boolean;

const runCdk: CdkCli = (args, region) => {
  const folder = dirname(createRequire(import.meta.url).resolve('aws-cdk/package.json'));
  const { status } = spawnSync(process.execPath, [join(folder, 'bin/cdk'), ...args], {
    stdio: 'inherit',
    env: { ...process.env, AWS_REGION: region, CDK_DISABLE_CLI_TELEMETRY: 'true' },
  });
  return status === 0;
};

async function synthesize(settings: Settings, folder: string): Promise<void> {
  const { checkedApp } = await import('../aws/checked-app');
  try {
    checkedApp([settings], folder).synth();
  } catch (error) {
    if (!(error instanceof Error && error.name === 'ValidationFailed')) throw error;
    throw new UsageError('The stack failed the checks above. Nothing was deployed.');
  }
}

/** Whatever can be known to fail does so before the CDK CLI is called. */
export async function deploy(options: DeployOptions, cdk = runCdk): Promise<void> {
  const settings = readSettings(options.settings);
  if (!options.dryRun && !options.skipPreflight) {
    await preflight({ settings, profile: options.profile });
  }
  const assembly = resolve(options.output, settings.stage);
  console.log(`Building stage ${settings.stage} for ${settings.region}…`);
  await buildAssets();
  await synthesize(settings, assembly);
  if (options.dryRun) return console.log(`Checked, and not deployed. The stack is in ${assembly}`);

  const { region } = settings;
  await checkDeployedFormat({ stackName: stackNameOf(settings), region, profile: options.profile });

  const common = ['--app', assembly, ...(options.profile ? ['--profile', options.profile] : [])];
  const approval = options.yes ? ['--require-approval', 'never'] : [];
  const commands = [...(options.bootstrap ? [['bootstrap']] : []), ['deploy', ...approval]];
  for (const command of commands) {
    if (!cdk([...command, ...common], region)) {
      throw new UsageError(`cdk ${command[0]} failed, for the reason above.`);
    }
  }
  console.log(
    `Open PortalUrl. A first deployment e-mails a password to ${settings.firstAdminEmail}.`,
  );
  console.log('Then run `npm run doctor`.');
}
