import fc from 'fast-check';
import { expect, it } from 'vitest';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { StarlinkError } from './errors';
import { parseStreamReply } from './telemetry-stream';

it('normalises any id to a form that normalising leaves alone', () => {
  const id = fc.array(fc.oneof(fc.constantFrom('ut', 'IP-', 'Router-', ' '), fc.string()), {
    maxLength: 5,
  });
  fc.assert(
    fc.property(id, (parts) => {
      const normalised = normaliseDeviceId(parts.join(''));
      expect(normaliseDeviceId(normalised)).toBe(normalised);
    }),
  );
});

it('keeps a good row among any others', () => {
  const columnNamesByDeviceType = {
    u: ['DeviceType', 'UtcTimestampNs', 'DeviceId', 'ActiveAlerts'],
  };
  const odd = fc.oneof(
    fc.jsonValue(),
    fc.array(fc.jsonValue()).map((values) => ['u', ...values]),
  );
  fc.assert(
    fc.property(fc.array(odd), fc.jsonValue(), (others, metadata) => {
      const values = [['u', 1e18, 'ut01', [55]], ...others];
      const { rows } = parseStreamReply({ data: { columnNamesByDeviceType, values }, metadata });
      expect(rows[0]).toMatchObject({ deviceId: '01', at: 1e12 });
      for (const row of rows)
        expect(row.alerts.every((alert) => typeof alert === 'string')).toBe(true);
    }),
  );
});

it('survives cells that cannot be turned into text or a number', () => {
  const broken = { toString: null, valueOf: null };
  const data = {
    columnNamesByDeviceType: { u: ['DeviceType', 'UtcTimestampNs', 'DeviceId', 'ActiveAlerts'] },
    values: [
      ['u', broken, 'ut01', []],
      ['u', 1e18, 'ut02', [broken, 'constructor']],
    ],
  };
  const { rows, unreadable } = parseStreamReply({ data });
  expect(unreadable).toBe(1);
  expect(rows).toMatchObject([{ alerts: expect.arrayContaining(['alert_constructor']) }]);
});

it('calls any other reply unreadable', () => {
  fc.assert(
    fc.property(
      fc.jsonValue(),
      (reply) => void expect(() => parseStreamReply(reply)).toThrow(StarlinkError),
    ),
  );
});
