// Runs one function's bundle as a process, whose CPU time and memory are then the function's alone.
import { existsSync, readFileSync } from 'node:fs';

let clockOffset = Number(process.argv[3]);

const RealDate = Date;
const now = () => RealDate.now() + clockOffset;
// A proxy would slow every `Date.parse`, and a subclass every `new Date`.
function MovedDate(...args) {
  return args.length > 0 ? new RealDate(...args) : new RealDate(now());
}
const { prototype, parse, UTC } = RealDate;
globalThis.Date = Object.assign(MovedDate, { prototype, parse, UTC, now });

/** On Linux, `maxRSS` starts from the size of the process that forked this one. */
function peakKb() {
  if (!existsSync('/proc/self/status')) return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
}

let cpuBefore;
const loading = import(process.argv[2]).then(({ handler }) => {
  cpuBefore = process.cpuUsage();
  return handler;
});

async function run({ requestId, functionName, event, timeoutMs }) {
  const handler = await loading;
  const startedAt = performance.now();
  const getRemainingTimeInMillis = () => Math.floor(timeoutMs - (performance.now() - startedAt));
  try {
    const context = { awsRequestId: requestId, functionName, getRemainingTimeInMillis };
    return { result: await handler(event, context) };
  } catch (error) {
    return { failure: String(error) };
  }
}

process.on('disconnect', () => process.exit());
process.on('message', async (message) => {
  clockOffset = message.clockOffset;
  if (!message.requestId) return;
  const outcome = await run(message);
  const { user, system } = process.cpuUsage(cpuBefore);
  cpuBefore = process.cpuUsage();
  process.send({
    ...outcome,
    requestId: message.requestId,
    cpuMs: (user + system) / 1000,
    peakMb: peakKb() / 1024,
  });
});
