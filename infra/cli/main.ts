import { InvalidArgumentError, program } from 'commander';
import { DowngradeError } from '#shared/system/stored-format';
import manifest from '../../package.json' with { type: 'json' };
import type { DeployOptions } from './deploy';
import type { DoctorOptions } from './doctor';
import type { StartOptions } from './start';
import { UsageError } from './usage-error';

function wholeNumber(min: number, max: number) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

function starlinkOrigin(text: string): string {
  if (text === 'live') return 'https://starlink.com';
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text.replace(/\/+$/, '');
  throw new InvalidArgumentError(
    'Give "live", or an address that starts with http:// or https://.',
  );
}

program
  .name(manifest.name)
  .description(manifest.description)
  .version(manifest.version)
  .showSuggestionAfterError(false);

program
  .command('start')
  .description('Run the portal on this machine, as a demo or against Starlink')
  .option('--port <number>', 'the port on 127.0.0.1', wholeNumber(0, 65_535), 4600)
  .option('--data <folder>', 'where data is kept', '.data')
  .option('--lines <number>', 'the size of a new demo fleet', wholeNumber(1, 100_000), 120)
  .option('--starlink <origin>', '"live" or an origin, in place of the simulator', starlinkOrigin)
  .action(async (options: StartOptions) => (await import('./start')).start(options));

program
  .command('deploy')
  .description('Build the portal and deploy it to AWS')
  .option('--settings <file>', "the stage's settings", 'settings.json')
  .option('--profile <name>', 'the AWS profile to use')
  .option('--bootstrap', 'first prepare the account and region for CDK, which is needed once')
  .option('--yes', 'do not ask before changing permissions')
  .option('--dry-run', 'check the settings and the stack, without calling AWS')
  .option('--skip-preflight', 'deploy without first checking the account and the admin address')
  .option('--output <folder>', 'where the synthesized stack goes', 'cdk.out')
  .action(async (options: DeployOptions) => (await import('./deploy')).deploy(options));

program
  .command('doctor')
  .description('Check a deployed portal and its Starlink access, changing nothing')
  .option('--settings <file>', "the stage's settings", 'settings.json')
  .option('--profile <name>', 'the AWS profile to use')
  .option('--local <port>', 'check the portal on this machine instead', wholeNumber(1, 65_535))
  .action(async (options: DoctorOptions) => (await import('./doctor')).doctor(options));

try {
  await program.parseAsync();
} catch (error) {
  const isExpected = error instanceof UsageError || error instanceof DowngradeError;
  console.error(isExpected ? `error: ${error.message}` : error);
  process.exit(1);
}
