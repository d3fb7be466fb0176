import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { buildForLocalHost } from '../../infra/build/local-build';
import { RATES } from './aws-faults';
import { runBacklog } from './backlog';
import { runFaults } from './fault-run';
import { EFFECTS } from './starlink-faults';

const USAGE = 'Usage: npm run test:faults -- [--seed N] [--rounds 1 to 100] [--minutes N]';

const optionsSchema = z.object({
  seed: z.coerce.number().int().default(randomInt(1_000_000)),
  // More would outlast the 8 hours for which Starlink keeps its stream.
  rounds: z.coerce.number().int().min(1).max(100).default(18),
  minutes: z.coerce.number().positive().default(10),
});

function readOptions() {
  const text = { type: 'string' } as const;
  try {
    const { values } = parseArgs({ options: { seed: text, rounds: text, minutes: text } });
    return optionsSchema.parse(values);
  } catch (error) {
    console.error(
      `${error instanceof z.ZodError ? z.prettifyError(error) : error.message}\n${USAGE}`,
    );
    return process.exit(2);
  }
}

const { seed, rounds, minutes } = readOptions();
console.log(`Seed ${seed}: ${rounds} rounds, and none starts after ${minutes} minutes`);
await buildForLocalHost();
const onRound = (number) =>
  console.log(`Round ${number} done after ${Math.round(process.uptime())} s`);
const { violations, answers, requests, ...figures } = await runFaults({
  seed,
  rounds,
  maxMs: minutes * MINUTE,
  onRound,
});
console.table(answers);
console.table(requests);
console.log(figures);
const unused = [
  ...Object.keys({ ...RATES, ...EFFECTS, laggingRead: true }).filter(
    (fault) => !figures.injected[fault],
  ),
  ...Object.keys(figures.reached).filter((name) => figures.reached[name] === 0),
  ...Object.keys(answers).filter((operation) => answers[operation].acknowledged === 0),
];
if (unused.length > 0)
  console.log(`This run never saw these strike or succeed: ${unused.join(', ')}`);
violations.push(...(await runBacklog()));
console.log(violations.length > 0 ? violations.join('\n') : 'Every invariant held');
process.exitCode = violations.length > 0 ? 1 : 0;
