import type { RecurringBlocks } from '#shared/catalog/product';
import type { Corrections } from '#shared/requests/contracts';
import type { RequestMessage, RequestType, UnlockingAction } from '#shared/requests/messages';
import type { FormState } from '../../widgets/form/use-form';

/** Every field that a form for a new or a failed request can have. */
export interface DraftValues {
  accountNumber?: string;
  serviceLineName: string;
  serviceLineNumber: string;
  kitId: string;
  address: string;
  latitude?: number;
  longitude?: number;
  productId: string;
  recurringDataBlocks: RecurringBlocks;
  clientId?: string;
  isOptedIn: boolean;
  action?: UnlockingAction;
  reason?: string;
  orderAgain: boolean;
  keepPin: boolean;
}

export interface Draft {
  form: FormState<DraftValues>;
  /** The names of those that are on screen. */
  fields: string[];
}

type Given = Omit<Corrections, 'productId'> & { productId?: string | null };

export function draftOf(given: Given = {}): DraftValues {
  return {
    serviceLineName: given.serviceLineName ?? '',
    serviceLineNumber: '',
    kitId: given.kitId ?? '',
    address: given.address ?? '',
    latitude: given.latitude ?? undefined,
    longitude: given.longitude ?? undefined,
    productId: given.productId ?? '',
    recurringDataBlocks: given.recurringDataBlocks ?? [],
    isOptedIn: false,
    orderAgain: false,
    keepPin: false,
  };
}

/** Null clears what the request had, where a value that is left out would keep it. */
function placeOf({ address, latitude, longitude }: DraftValues) {
  return { address, latitude: latitude ?? null, longitude: longitude ?? null };
}

function blocksOf({ recurringDataBlocks }: DraftValues) {
  return recurringDataBlocks.length > 0 ? recurringDataBlocks : null;
}

export function messageOf(
  type: RequestType,
  requestId: string,
  values: DraftValues,
): RequestMessage {
  const { serviceLineNumber, serviceLineName, kitId, productId, clientId, action, reason } = values;
  if (type === 'unlocking') {
    const plan = action === 'resume_service' && {
      productId,
      recurringDataBlocks: blocksOf(values),
    };
    return { type, requestId, serviceLineNumber, action, reason, ...plan };
  }
  if (type === 'address_change') return { type, requestId, serviceLineNumber, ...placeOf(values) };
  return {
    type,
    requestId,
    serviceLineName,
    kitId,
    productId,
    clientId,
    isOptedIn: values.isOptedIn,
    recurringDataBlocks: blocksOf(values),
    ...placeOf(values),
  };
}

export function correctionsOf(fields: string[], values: DraftValues): Corrections {
  const { serviceLineName, kitId, productId } = values;
  return {
    ...(fields.includes('serviceLineName') && { serviceLineName }),
    ...(fields.includes('kitId') && { kitId }),
    ...(fields.includes('address') && placeOf(values)),
    ...(fields.includes('productId') && productId !== '' && { productId }),
    ...(fields.includes('recurringDataBlocks') && { recurringDataBlocks: blocksOf(values) }),
  };
}
