import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import validateDefinition from 'asl-validator';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { geocodeAddress, listRequests, requestStatusSchema } from '#shared/requests/contracts';
import { outcomeSchema, requestMessageSchema, requestTypeSchema } from '#shared/requests/messages';
import { requestSteps } from '../../infra/demo/request-steps';
import { stepFunctions } from '../../infra/local/step-functions/service';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { lines } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';

const portal = usePortal({ lines: 30 });

it('synthesizes three valid state machines', () => {
  const definitions = [...stepFunctions.of(portal.host).definitions.values()];
  expect(definitions.map((each) => validateDefinition(each).errors)).toEqual([[], [], []]);
});

// With UPDATE_SCHEMAS=1 this writes the files; format them afterwards.
it.each([
  ['request', requestMessageSchema],
  ['result', outcomeSchema],
])('publishes the %s schema that the code uses', (name, schema) => {
  const path = `docs/schemas/${name}.schema.json`;
  const current = z.toJSONSchema(schema, { io: 'input' });
  if (process.env.UPDATE_SCHEMAS) writeFileSync(path, JSON.stringify(current));
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(current);
});

describe('the demo', () => {
  it('has requests in every state, in a fleet of unchanged size', async () => {
    const demo = { host: portal.host, simulator: portal.simulator, call: portal.admin };
    for (const step of requestSteps) await step.run(demo);
    await portal.settle();
    const lists = await Promise.all(
      requestTypeSchema.options.map((type) => portal.admin(listRequests, { type })),
    );
    const statuses = lists.flatMap((list) => list.items.map((item) => item.status));
    expect(new Set(statuses)).toEqual(new Set(requestStatusSchema.options));
    expect(lists[0]).toMatchObject({ counts: { completed: 1 }, rejectedMessages: 1 });
    expect(lines(portal.store).all()).toHaveLength(30);
  });

  it("activates a line with the integration guide's command", async () => {
    addSpareKit(portal.store, 'KIT00000010');
    const [, command] = /```sh\n(.+?)```/s.exec(readFileSync('docs/integration.md', 'utf8'));
    const env = { ...process.env, DATA: portal.dataDir };
    const { stdout } = await promisify(execFile)('sh', ['-c', command], { env });
    const { serviceLineNumber } = lines(portal.store).all().at(-1);
    expect(stdout).toMatch(new RegExp(`^order-\\d+ completed ${serviceLineNumber}$`, 'm'));
  });
});

it.each([
  ['3 Rue Exemple, 75001 Paris', { label: 'Paris, France', isStrong: true }],
  ['3 Example St, Paris, United States', { label: 'Paris, United States', isStrong: true }],
  ['Plot 9 Sample Road Bulawayo', { label: 'Bulawayo, Zimbabwe', isStrong: true }],
  ['Harare, Zimbabwe', { label: 'Harare, Zimbabwe', isStrong: false }],
  ['1 Victoria Park, Nowheresville', null],
])('geocodes "%s" to its town', async (address, match) => {
  expect(await portal.admin(geocodeAddress, { address })).toMatchObject({ match });
});
