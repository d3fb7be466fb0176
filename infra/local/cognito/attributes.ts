import * as z from 'zod';
import { AwsError } from '../service';
import type { Pool } from './pool';

const givenSchema = z.object({
  UserAttributes: z.array(z.object({ Name: z.string() })).default([]),
});

/** The local pool checks attributes as Cognito does, and keeps none but the first address. */
export function checkWritable({ writeAttributes }: Pool, input: unknown): void {
  const names = givenSchema.parse(input).UserAttributes.map(({ Name }) => Name);
  if (writeAttributes && names.some((name) => !writeAttributes.includes(name))) {
    const message = 'A client attempted to write unauthorized attribute';
    throw new AwsError('NotAuthorizedException', message);
  }
}
