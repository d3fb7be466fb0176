import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { Simulator } from '../../infra/simulator/simulator';
import { runCommand, scriptSession } from '../support/command';
import { scratchFolder } from '../support/portal';

function starter() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return (args = [], options = {}) =>
    runCommand(['start', '--port', '0', '--data', folder, ...args], options);
}

const oneLineError = (text) => ({
  exitCode: 1,
  output: expect.stringMatching(new RegExp(`^error: .*${text}.*\\n$`)),
});

describe('the start command', () => {
  it('is listed by --help', async () => {
    expect(await runCommand(['--help'])).toMatchObject({
      exitCode: 0,
      output: expect.stringMatching(/--version[^]*start[^]*deploy/),
    });
  });

  it.each([
    [['--port', 'http'], 'Give a whole number'],
    [['--colour'], 'unknown option'],
    [['--data', 'package.json/data'], 'Cannot use .* as the data folder'],
  ])('refuses %j in one line', async (args, problem) => {
    expect(await starter()(args)).toMatchObject(oneLineError(problem));
  });

  it('refuses a busy port in one line', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => server.close());
    await once(server, 'listening');
    const args = ['--port', String(server.address().port), '--lines', '2'];
    expect(await starter()(args)).toMatchObject(oneLineError('Port \\d+ is in use'));
  });

  it('runs the demo, which is all there again after a kill -9', async () => {
    const start = starter();
    const first = await start(['--lines', '24']);
    const admin = await scriptSession(first.origin, 'admin@example.com', 'starlink-demo');
    const client = await scriptSession(first.origin, 'client@example.com', 'starlink-demo');
    const fleet = async (call) =>
      (await call('/lines?limit=1000')).items.map((line) => [
        line.serviceLineNumber,
        line.clientId,
      ]);
    const before = await fleet(admin);
    expect(before.length).toBeGreaterThanOrEqual(24);
    expect(new Set((await fleet(client)).map(([, clientId]) => clientId)).size).toBe(2);
    expect(await start()).toMatchObject(oneLineError('is in use by another portal'));
    await first.kill();

    const second = await start();
    const again = await scriptSession(second.origin, 'admin@example.com', 'starlink-demo');
    expect(await fleet(again)).toEqual(expect.arrayContaining(before));
    await second.kill();
    expect(await start(['--starlink', 'http://127.0.0.1:9'])).toMatchObject({
      exitCode: 1,
      output: expect.stringMatching(/^error: .* holds the demo\. .*\n$/),
    });
  });

  it('works against another Starlink origin, and prints its password only once', async () => {
    const simulator = await new Simulator(null, Date.now).start();
    onTestFinished(() => simulator.stop());
    const { clientId, clientSecret } = addDemoAccount(simulator.store, 'Other', 3, Date.now());
    const start = starter();
    const first = await start(['--starlink', simulator.origin]);
    const password = /shown only this once: (\S+)/.exec(first.output)[1];
    const call = await scriptSession(first.origin, 'admin@example.com', password);
    expect((await call('/lines')).total).toBe(0);
    await call('/accounts', { clientId, clientSecret });
    await expect
      .poll(async () => (await call('/lines?status=online')).total, { timeout: 120_000 })
      .toBe(3);
    await first.kill();

    const second = await start(['--starlink', simulator.origin]);
    expect(second.output).not.toContain('Password');
    await expect(scriptSession(second.origin, 'admin@example.com', 'wrong')).rejects.toThrow(
      'Incorrect',
    );
  });
});
