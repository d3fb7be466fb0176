import * as z from 'zod';
import { reminderSchema } from '#shared/reminders/contracts';
import {
  DEFAULT_SCHEDULE,
  holdSchema,
  scheduleSchema,
  type Hold,
  type Schedule,
} from '#shared/reminders/schedule';
import { defineEntity } from '../platform/entity';

export const schedules = defineEntity({
  name: 'Reminder schedule',
  pk: 'REMINDER_SCHEDULE',
  sk: 'SCHEDULE',
  schema: scheduleSchema,
  bound: 'At most 12 days',
});

export const holds = defineEntity({
  name: "Client's promise to pay or exemption",
  pk: 'REMINDER_HOLDS',
  sk: '{clientId}',
  schema: holdSchema.extend({ clientId: z.string() }),
  bound: 'A note of at most 200 characters',
});

export const lastReminders = defineEntity({
  name: "An open invoice's last reminder",
  pk: 'LAST_REMINDERS',
  sk: '{invoiceId}',
  schema: reminderSchema,
  bound: 'Fixed fields',
});

export async function readSchedule(): Promise<Schedule> {
  return (await schedules.get({})) ?? DEFAULT_SCHEDULE;
}

export async function loadHolds(): Promise<Map<string, Hold>> {
  return new Map((await holds.query({})).map((hold) => [hold.clientId, hold]));
}
