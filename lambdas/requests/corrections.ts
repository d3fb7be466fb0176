import { isDeepStrictEqual } from 'node:util';
import { invalidField } from '#shared/api/errors';
import type { Corrections } from '#shared/requests/contracts';
import { requestMessageSchema } from '#shared/requests/messages';
import type { StepName } from '#shared/requests/workflows';
import { billedLineOf, blankStep, hasCompleted, workflowOf, type StoredRequest } from './request';

const PLACE = ['address', 'latitude', 'longitude'];
const PLAN = ['productId', 'recurringDataBlocks'];
const PLACE_STEPS: StepName[] = ['geocode_address', 'create_address', 'update_address'];

/** The steps that used a field, and so run again once it is corrected. */
const STEPS_BY_FIELD: Record<string, StepName[]> = {
  address: PLACE_STEPS,
  latitude: PLACE_STEPS,
  longitude: PLACE_STEPS,
  kitId: ['find_terminal'],
  serviceLineName: ['update_nickname'],
};

/** A product is fixed once a line may be billed for it, and a kit once it is on the line. */
export function correctableFieldsOf(request: StoredRequest): string[] {
  if (request.status !== 'failed') return [];
  switch (workflowOf(request)) {
    case 'activation':
      return [
        ...PLACE,
        'serviceLineName',
        ...(billedLineOf(request) === 'none' ? PLAN : []),
        ...(hasCompleted(request, 'assign_terminal') ? [] : ['kitId']),
      ];
    case 'address_change':
      return PLACE;
    case 'resume_service':
      return request.facts.lineRequested || hasCompleted(request, 'resume_line') ? [] : PLAN;
    case 'release_kit':
      return [];
  }
}

/** A failed request, corrected and ready to be dispatched again. */
export function resumed(request: StoredRequest, corrections: Corrections): StoredRequest {
  const before: Record<string, unknown> = request.message;
  const isNewAddress = (corrections.address ?? before.address) !== before.address;
  // The old pin belongs to the old address.
  const given = isNewAddress ? { latitude: null, longitude: null, ...corrections } : corrections;
  const changed = Object.entries(given)
    .filter(([field, value]) => !isDeepStrictEqual(value ?? null, before[field] ?? null))
    .map(([field]) => field);
  const fixed = changed.find((field) => !correctableFieldsOf(request).includes(field));
  if (fixed)
    throw invalidField(`corrections.${fixed}`, `This request's ${fixed} cannot be changed`);

  const stale = changed.flatMap((field) => STEPS_BY_FIELD[field] ?? []);
  return {
    ...request,
    message: requestMessageSchema.parse({ ...before, ...given }),
    steps: request.steps.map((step) =>
      step.status === 'completed' && !stale.includes(step.name) ? step : blankStep(step.name),
    ),
    status: 'pending',
    reason: null,
    endedAt: null,
  };
}
