// The local host in a process of its own, so that it can be killed. `HostProcess` drives it.
import { tokenFor } from '../../infra/local/api-caller';
import { Clock } from '../../infra/local/clock';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { functions } from '../../infra/local/functions';
import { startHost } from '../../infra/local/host';
import { schedules } from '../../infra/local/schedules';
import { Random } from '../../infra/simulator/random';
import { awsFaults } from './aws-faults';

/** DynamoDB is usually under a second behind. */
const MAX_LAG_MS = 10_000;

const clock = new Clock();
let host;

const commands = {
  async start({ dataDir, environment, clockOffset, seed }) {
    clock.offset[0] = clockOffset;
    const print = () => undefined;
    host = await startHost({ port: 0, dataDir, clock, environment, print, schedules: 'manual' });
    const note = (fault, principal) => process.send({ fault, principal });
    host.interceptors.add(awsFaults(new Random(seed), note));
    const staleness = new Random(seed, 1);
    dynamodb.of(host).lagReads(MAX_LAG_MS, () => {
      note('laggingRead', '');
      return staleness.int(0, MAX_LAG_MS);
    });
    return host.origin;
  },
  setClock: (offset) => (clock.offset[0] = offset),
  token: (email) => tokenFor(host, email),
  fire: (name) => schedules.of(host).fire(name),
  killFunction: (name) => functions.of(host).find(name).runner.kill(),
  settle: () => host.settle(),
};

process.on('message', async ({ id, command, input }) => {
  process.send({ id, result: await commands[command](input) });
});
process.on('disconnect', () => process.exit(1));
