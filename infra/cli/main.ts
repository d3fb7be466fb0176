import { InvalidArgumentError, program } from 'commander';
import { start } from './start';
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

program.name('starlink-portal').showSuggestionAfterError(false);

program
  .command('start')
  .description('Run the portal on this machine, as a demo or against Starlink')
  .option('--port <number>', 'the port on 127.0.0.1', wholeNumber(0, 65_535), 4600)
  .option('--data <folder>', 'where data is kept', '.data')
  .option('--lines <number>', 'the size of a new demo fleet', wholeNumber(1, 100_000), 120)
  .option('--starlink <origin>', '"live" or an origin, in place of the simulator', starlinkOrigin)
  .action(start);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof UsageError ? `error: ${error.message}` : error);
  process.exit(1);
}
