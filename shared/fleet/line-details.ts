import * as z from 'zod';
import { fold } from '#shared/api/search';

export const MAX_TAGS = 20;

export const tagSchema = z
  .string()
  .trim()
  .min(1, 'A tag cannot be empty')
  .max(40, 'A tag has at most 40 characters')
  .regex(/^[^,\p{Cc}]*$/u, 'A tag cannot contain a comma or a line break');

export const tagsSchema = z.array(tagSchema).max(MAX_TAGS, `A line has at most ${MAX_TAGS} tags`);

function text(limit: number) {
  return z.string().trim().max(limit, `At most ${limit} characters`).nullable();
}

/** What the portal knows of a site, and Starlink does not. */
export const lineDetailsSchema = z.object({
  tags: tagsSchema,
  costCentre: text(100),
  siteContact: text(200).describe('Who to reach at the site, and how'),
  externalId: text(100).describe("The line's id in another system"),
});
export type LineDetails = z.infer<typeof lineDetailsSchema>;

export const NO_DETAILS: LineDetails = {
  tags: [],
  costCentre: null,
  siteContact: null,
  externalId: null,
};

/** The tags of a comma-separated list, as people type one. */
export function splitTags(list: string): string[] {
  return list
    .split(',')
    .map((tag) => tag.trim())
    .filter(Boolean);
}

export interface TagChange {
  add?: string[];
  remove?: string[];
}

/** Tags that differ only in case or accents are one tag, which keeps its first spelling. */
export function changeTags(tags: string[], { add = [], remove = [] }: TagChange): string[] {
  const kept = new Map<string, string>();
  for (const tag of [...tags, ...add]) kept.set(fold(tag), kept.get(fold(tag)) ?? tag);
  for (const tag of remove) kept.delete(fold(tag));
  return [...kept.values()];
}
