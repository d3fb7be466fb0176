import * as z from 'zod';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { functions } from './functions';
import { defineService } from './service';
import { plainName } from './template';

const UNITS: Record<string, number> = { minute: MINUTE, hour: HOUR, day: DAY };

const scheduleSchema = z.object({
  Description: z.string(),
  ScheduleExpression: z.string().transform((expression) => {
    const [, count, unit = ''] = /^rate\((\d+) (minute|hour|day)s?\)$/.exec(expression) ?? [];
    if (!UNITS[unit]) throw new Error(`The local host does not support the schedule ${expression}`);
    return Number(count) * UNITS[unit];
  }),
  Target: z.object({ Arn: z.string(), Input: z.string().default('{}') }),
});

/** Each schedule fires at start, since the host may have been off for long, and then at its rate. */
export const schedules = defineService({ 'AWS::Scheduler::Schedule': plainName }, (host) => {
  const all = host.template.resources('AWS::Scheduler::Schedule', scheduleSchema);
  const timers: NodeJS.Timeout[] = [];

  /** Fires a schedule, named by its description, and resolves when its function has returned. */
  const fire = async (name: string) => {
    const target = all.find(({ properties }) => properties.Description === name)?.properties.Target;
    if (!target) throw new Error(`The template has no schedule ${name}`);
    await functions.of(host).invokeQuietly(target.Arn, JSON.parse(target.Input));
  };

  return {
    fire,
    start() {
      for (const { properties } of host.schedules === 'automatic' ? all : []) {
        void fire(properties.Description);
        timers.push(setInterval(fire, properties.ScheduleExpression, properties.Description));
      }
    },
    stop: () => timers.forEach(clearInterval),
  };
});
