import { beforeEach, expect, it, vi } from 'vitest';
import { callApi } from '../../lib/api';
import { outcomeOf } from './import-outcome';
import { checkImport, runImport } from './run-import';

vi.mock('../../lib/api', () => ({ callApi: vi.fn() }));

const fileOf = (length, cells = {}) =>
  Array.from({ length }, (_, at) => ({
    rowNumber: at + 2,
    row: { name: `Client ${at}`, serviceLineNumber: `SL-${at}`, ...cells },
    error: null,
    warnings: [],
  }));

/** Each result names its row's line, which shows whether it came back to that row. */
async function answer(operation, input) {
  const results = operation.input.parse(input).rows.map(({ serviceLineNumber }) => ({
    createsClient: true,
    assignsLine: true,
    routersToReconfigure: [serviceLineNumber],
    error: null,
  }));
  return { results };
}

const sent = () => callApi.mock.calls.map(([, input]) => input);

beforeEach(() => void callApi.mockReset().mockImplementation(answer));

it('sends the readable rows in chunks, and gives each its own result', async () => {
  const file = fileOf(2501);
  file[50].error = 'Unreadable date';
  const onProgress = vi.fn();
  const { rows } = await checkImport(file, onProgress);
  expect(sent().map((input) => [input.dryRun, input.rows.length])).toEqual([
    [true, 1000],
    [true, 1000],
    [true, 500],
  ]);
  expect(onProgress.mock.calls).toEqual([[1000], [2000], [2500]]);
  expect(rows.map((row) => row.error ?? row.routersToReconfigure[0])).toEqual(
    file.map(({ row, error }) => error ?? row.serviceLineNumber),
  );
});

it('keeps a request of long rows below 1 MB', async () => {
  await checkImport(fileOf(400, { notes: '語'.repeat(2000) }), vi.fn());
  expect(sent().flatMap((input) => input.rows)).toHaveLength(400);
  for (const input of sent()) expect(Buffer.byteLength(JSON.stringify(input))).toBeLessThan(1e6);
});

it('stops at a failed request, and says so on every row from there', async () => {
  callApi.mockImplementationOnce(answer).mockRejectedValueOnce(new Error('No connection.'));
  const file = fileOf(2501);
  file[2500].error = 'Unreadable date';
  const run = await checkImport(file, vi.fn());
  const { rows } = run;
  expect(outcomeOf(run, true)).toEqual({
    tone: 'bad',
    title: 'The check was cut off',
    text: 'No connection. Nothing has been changed.',
  });
  expect(callApi).toHaveBeenCalledTimes(2);
  expect(rows.map(({ assignsLine, error }) => [assignsLine, error])).toEqual([
    ...Array(1000).fill([true, null]),
    ...Array(1500).fill([false, 'Not checked']),
    [false, 'Unreadable date'],
  ]);
});

it('counts a new client once in a dry run, across chunks and spellings', async () => {
  const file = fileOf(1001, { name: 'Example Lodges' });
  file[1000].row.name = ' example LODGES';
  const { rows } = await checkImport(file, vi.fn());
  expect(sent().map((input) => input.rows.length)).toEqual([1000, 1]);
  expect(rows.filter((row) => row.createsClient)).toMatchObject([{ rowNumber: 2 }]);
});

it("uploads the readable rows, and gives each the result of its batch's item", async () => {
  const file = fileOf(4, { notes: 'x'.repeat(40_000) });
  file[1].error = 'Unreadable date';
  const items = {
    succeeded: [{ position: 1, status: 'succeeded', message: null, detail: { assignsLine: true } }],
    failed: [{ position: 0, status: 'failed', message: 'Service line not found', detail: {} }],
    cancelled: [{ position: 2, status: 'cancelled', message: null, detail: {} }],
  };
  callApi.mockImplementation(async (_operation, { rows, status }) =>
    rows
      ? { uploadId: rows.map((row) => row.serviceLineNumber).join() }
      : { items: items[status], nextCursor: null },
  );
  const runBatch = vi.fn().mockResolvedValue({
    counts: { succeeded: 1, failed: 1, cancelled: 1 },
    stopReason: 'Cancelled',
  });
  const { rows, stopReason } = await runImport(file, vi.fn(), runBatch);
  expect(outcomeOf({ rows, stopReason }, false)).toMatchObject({
    tone: 'bad',
    title: 'The import stopped before its end',
  });
  expect(outcomeOf({ rows, stopReason: null }, false).tone).toBe('warn');
  expect(runBatch.mock.calls[0][0].uploadIds).toEqual(['SL-0,SL-2', 'SL-3']);
  expect(rows.map(({ assignsLine, error }) => [assignsLine, error])).toEqual([
    [false, 'Service line not found'],
    [false, 'Unreadable date'],
    [true, null],
    [false, 'Cancelled'],
  ]);
});
