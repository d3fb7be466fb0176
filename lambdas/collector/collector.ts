import { setTimeout as sleep } from 'node:timers/promises';
import { collectionProblem } from '#shared/fleet/status';
import type { ReadFailure } from '#shared/health/read-failure';
import { HOUR, SECOND, toIso } from '#shared/time/durations';
import { linesOfAccount, loadFleet, type Fleet } from '../lines/read-model';
import { requestJob } from '../jobs/job-queue';
import { OutageRecorder } from '../outages/recorder';
import { announce } from '../platform/events';
import { acquireLease, type Lease } from '../platform/lease';
import { log, recordMetric } from '../platform/log';
import { numberSetting } from '../platform/settings';
import { PositionRecorder } from '../positions/recorder';
import { starlinkFor, type StarlinkClient } from '../starlink/client';
import { StarlinkError } from '../starlink/errors';
import type { StreamRow } from '../starlink/stream-row';
import { readStream } from '../starlink/telemetry-stream';
import { forgetDepartedDevices } from '../telemetry/departed-devices';
import { recordGap, type Gap } from '../telemetry/gap-store';
import { ingest } from '../telemetry/ingest';
import { describeFailure, findReadFailure, saveReadFailure } from '../telemetry/read-failure';
import { clearReadMarker, findReadMarker, setReadMarker } from '../telemetry/read-marker';
import { ensureWatermarks } from '../telemetry/roll-up-store';
import { SlowValueWriter } from '../telemetry/slow-values';
import { announceStatusChanges, watchStatuses } from '../telemetry/status-changes';
import {
  checkOutStatusVector,
  saveStagedVector,
  saveStatusVector,
  type StatusVector,
} from '../telemetry/status-store';
import { explainSilence } from './silent-account';

const READ_PERIOD = 15 * SECOND;
/** A read with its retries ends within this, and the lease outlasts it and the storing. */
const READ_TIME = 40 * SECOND;
const LEASE_MS = 60 * SECOND;

const lookedUpAt = new Map<string, number>();

/** A spare dish reports too, so each unknown terminal is asked about once an hour. */
async function lookUp(accountNumber: string, terminalIds: Set<string>): Promise<void> {
  for (const [id, at] of lookedUpAt) if (Date.now() - at > HOUR) lookedUpAt.delete(id);
  const due = [...terminalIds].filter((id) => !lookedUpAt.has(id)).slice(0, 50);
  if (due.length === 0) return;
  const { started } = await requestJob({ kind: 'device-lookup', accountNumber }, due);
  if (started) for (const id of due) lookedUpAt.set(id, Date.now());
}

/** Room for a period's rows and more, so that a full batch means a backlog. */
function batchSize({ lines }: Fleet): number {
  return Math.min(65_000, Math.max(10_000, 4 * lines.length));
}

class Collector {
  private constructor(
    private readonly accountNumber: string,
    private fleet: Fleet,
    public vector: StatusVector | null,
    private readonly slowValues: SlowValueWriter,
    private readonly outages: OutageRecorder,
    private readonly positions: PositionRecorder,
    private failure: ReadFailure | null,
  ) {}

  /** Takes over from the last collector, and finishes or accounts for what that one left. */
  static async checkOut(accountNumber: string): Promise<Collector> {
    await saveStagedVector(accountNumber, (span) => {
      recordMetric('TelemetryGaps');
      return recordGap(accountNumber, { ...span, cause: 'died_storing' });
    });
    const [fleet, vector, slowValues, positions, interruptedAt, failure] = await Promise.all([
      loadFleet(),
      checkOutStatusVector(accountNumber),
      SlowValueWriter.checkOut(accountNumber),
      PositionRecorder.checkOut(accountNumber),
      findReadMarker(accountNumber),
      findReadFailure(accountNumber),
    ]);
    if (vector)
      forgetDepartedDevices(linesOfAccount(fleet, accountNumber), vector.sightings, Date.now());
    const outages = await OutageRecorder.checkOut(accountNumber, vector?.version ?? 0);
    const collector = new Collector(
      accountNumber,
      fleet,
      vector,
      slowValues,
      outages,
      positions,
      failure,
    );
    if (!vector) await ensureWatermarks(accountNumber);
    if (interruptedAt !== null && !outages.hasRecovered) {
      await collector.noteGap('collector_stopped', interruptedAt);
    }
    return collector;
  }

  private noteGap(cause: Gap['cause'], readStartedAt: number) {
    const from = this.vector?.readThrough ?? readStartedAt - READ_PERIOD;
    const to = Math.min(Date.now(), readStartedAt + READ_TIME);
    recordMetric('TelemetryGaps');
    return this.outages.recordGap({ from, to, cause });
  }

  /** Writes only when the outcome differs from the last read's. */
  private async noteOutcome(error: StarlinkError | null): Promise<void> {
    const since = this.failure?.since ?? toIso(Date.now());
    const failure = error && { ...describeFailure(error), since };
    if (failure?.lastError === this.failure?.lastError) return;
    await saveReadFailure(this.accountNumber, failure);
    this.failure = failure;
    await announce(['accounts', 'alerts']);
  }

  /** Reads and stores one batch. Resolves to whether more is waiting. */
  async readOnce(maxLingerMs: number): Promise<boolean> {
    const { accountNumber } = this;
    const startedAt = Date.now();
    const deadline = startedAt + READ_TIME;
    const request = { batchSize: batchSize(this.fleet), maxLingerMs };
    await setReadMarker(accountNumber);

    const starlink = starlinkFor(accountNumber, { priority: 'telemetry', deadline });
    let batch;
    try {
      batch = await readStream(starlink, request);
    } catch (error) {
      if (!(error instanceof StarlinkError)) throw error;
      // An error status leaves Starlink's cursor alone; a reply that never came may not have.
      const mayBeLost = error.failure === 'unknown_outcome' && error.starlinkStatus === undefined;
      if (mayBeLost) await this.noteGap('read_lost', startedAt);
      await this.noteOutcome(error);
      return false;
    }
    if (batch.unreadable > 0) {
      log.warn('Skipped unreadable telemetry rows', { accountNumber, rows: batch.unreadable });
    }

    const isFull = batch.received >= request.batchSize;
    await this.store(batch.rows, isFull, startedAt);
    await this.noteOutcome(null);
    const isQuiet = batch.rows.length === 0 || collectionProblem(this.vector, Date.now()) !== null;
    if (isQuiet && !isFull) await this.checkSilence(starlink);
    return isFull;
  }

  /** Once a run and not once a read, which would cost a moving fleet several times the writes. */
  savePositions(): Promise<void> {
    return this.positions.save(linesOfAccount(this.fleet, this.accountNumber));
  }

  /** With no rows to move it on, the record would stop where the last dish fell silent. */
  private async checkSilence(starlink: StarlinkClient): Promise<void> {
    const now = Date.now();
    const lines = linesOfAccount(this.fleet, this.accountNumber);
    const vector = await explainSilence(starlink, lines, this.vector, now);
    if (!vector) return;

    const changedIn = watchStatuses(lines, this.vector, now);
    const wasBehind = collectionProblem(this.vector, now) !== null;
    const from = this.vector?.readThrough ?? 0;
    const emptyRead = { from, oldestAt: vector.readThrough, arrivedAt: now, holes: [], lines: [] };
    await this.outages.prepare(lines, { ...emptyRead, vector });
    await saveStatusVector(this.accountNumber, vector);
    this.vector = vector;
    await this.outages.record();
    await announceStatusChanges(changedIn(vector), wasBehind);
  }

  /** Whatever follows from a read belongs at the end of this, once the rows are safe. */
  private async store(rows: StreamRow[], isFull: boolean, startedAt: number): Promise<void> {
    const { accountNumber } = this;
    // The rows cannot be asked for again, so a fleet that is one read old will do.
    const fleet = (this.fleet = await loadFleet().catch((error: unknown) => {
      log.warn('The fleet could not be reloaded', { error });
      return this.fleet;
    }));
    const lines = linesOfAccount(fleet, accountNumber);
    const arrivedAt = Date.now();
    const changedIn = watchStatuses(lines, this.vector, arrivedAt);
    const wasBehind = collectionProblem(this.vector, arrivedAt) !== null;
    const read = { fleet, rows, arrivedAt, isFull, slowValues: this.slowValues };
    const stored = await ingest(accountNumber, this.vector, read, (pending) =>
      this.outages.prepare(lines, pending),
    ).catch(async (error: unknown) => {
      await this.noteGap('store_failed', startedAt);
      await clearReadMarker(accountNumber);
      throw error;
    });
    this.vector = stored.vector;
    // No later read would find these changes, so they are announced whatever else fails.
    await this.outages
      .record()
      .finally(() => announceStatusChanges(changedIn(stored.vector), wasBehind));

    await this.slowValues.save();
    this.positions.follow(lines, stored.lines);
    if (isFull) await this.savePositions();
    await lookUp(accountNumber, stored.unknownTerminals);
  }
}

/** The previous minute's run may still be in its last read. */
async function awaitLease(accountNumber: string, until: number): Promise<Lease | null> {
  for (;;) {
    const lease = await acquireLease(`collector#${accountNumber}`, LEASE_MS);
    if (lease || Date.now() >= until) return lease;
    await sleep(2 * SECOND);
  }
}

/** Reads an account's stream for about a minute, and longer while there is a backlog. */
export async function collect(accountNumber: string, deadline: number): Promise<void> {
  const runMs = numberSetting('COLLECTOR_RUN_MS', 55 * SECOND);
  const maxLingerMs = Math.min(READ_PERIOD, runMs);
  const runUntil = Date.now() + runMs;
  const lease = await awaitLease(accountNumber, runUntil - READ_PERIOD);
  if (!lease) return;

  try {
    const collector = await Collector.checkOut(accountNumber);
    // With no statuses yet, someone is waiting for them: take what there is.
    let lingerMs = collector.vector ? maxLingerMs : Math.min(SECOND, maxLingerMs);
    while (Date.now() + LEASE_MS < deadline) {
      const nextReadAt = Date.now() + lingerMs;
      const hasBacklog = await collector.readOnce(lingerMs);
      if (!hasBacklog && Math.max(nextReadAt, Date.now()) >= runUntil) break;
      // Keeps the pace when Starlink answers, or fails, without lingering.
      if (!hasBacklog) await sleep(Math.min(lingerMs, Math.max(0, nextReadAt - Date.now())));
      await lease.renew();
      lingerMs = maxLingerMs;
    }
    await clearReadMarker(accountNumber);
    await collector.savePositions();
  } finally {
    await lease.release();
  }
}
