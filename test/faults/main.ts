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

/** A shorter run may miss a topic by chance. */
const LONG_RUN = 18;

const optionsSchema = z.object({
  seed: z.coerce.number().int().default(randomInt(1_000_000)),
  // More would outlast the 8 hours for which Starlink keeps its stream.
  rounds: z.coerce.number().int().min(1).max(100).default(LONG_RUN),
  minutes: z.coerce.number().positive().default(30),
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
const { violations, answers, requests, reached, underFaults, ...figures } = await runFaults({
  seed,
  rounds,
  maxMs: minutes * MINUTE,
  onRound,
});
console.table(answers);
console.table(requests);
const counts = Object.keys(reached).map((name) => [
  name,
  { underFaults: underFaults[name], inAll: reached[name] },
]);
console.table(Object.fromEntries(counts));
console.log(figures);

const faults = Object.keys({ ...RATES, ...EFFECTS, laggingRead: true });
const untested = [
  ...faults.filter((fault) => !figures.injected[fault]),
  ...Object.keys(underFaults).filter((name) => !(underFaults[name] > 0)),
];
if (untested.length > 0) {
  const finding = `The rounds had none of these: ${untested.join(', ')}`;
  if (rounds >= LONG_RUN) violations.push(finding);
  else console.log(finding);
}
const unanswered = Object.keys(answers).filter((id) => answers[id].acknowledged === 0);
if (unanswered.length > 0) console.log(`Never acknowledged: ${unanswered.join(', ')}`);
violations.push(...(await runBacklog()));
console.log(violations.length > 0 ? violations.join('\n') : 'Every invariant held');
process.exitCode = violations.length > 0 ? 1 : 0;
