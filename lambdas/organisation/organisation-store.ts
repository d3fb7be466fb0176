import * as z from 'zod';
import {
  dateIn,
  DEFAULT_ORGANISATION,
  organisationSchema,
  type Organisation,
} from '#shared/organisation/organisation';
import { defineEntity } from '../platform/entity';
import { bytesSchema } from '../platform/packed-json';

export const organisations = defineEntity({
  name: 'Organisation settings',
  pk: 'ORGANISATION',
  sk: 'SETTINGS',
  schema: organisationSchema,
  bound: 'Short fields, and bank details for at most 20 currencies',
});

/** Named by content and never deleted, as issued invoices go on showing the logo of their day. */
export const logos = defineEntity({
  name: 'Logo',
  pk: 'LOGO#{logoId}',
  sk: 'IMAGE',
  schema: z.object({ contentType: z.enum(['image/png', 'image/jpeg']), bytes: bytesSchema }),
  bound: '200 KB',
});

/** The defaults, with an empty legal name, until the settings are first saved. */
export async function readOrganisation(): Promise<Organisation> {
  return (await organisations.get({})) ?? DEFAULT_ORGANISATION;
}

export async function organisationToday(): Promise<string> {
  return dateIn((await readOrganisation()).timeZone, Date.now());
}

export async function readLogo(logoId: string | null) {
  return logoId === null ? null : logos.get({ logoId });
}
