import { notFound } from '#shared/api/errors';
import { getDelivery, listDeliveries } from '#shared/notices/contracts';
import { route } from '../platform/route';
import { findDelivery, findDigest, pageOfDeliveries } from './delivery-store';
import { textOf } from './digest';
import { muteRoutes } from './mute-routes';
import { recipientRoutes } from './recipient-routes';

export const noticeRoutes = [
  ...recipientRoutes,
  ...muteRoutes,

  route(listDeliveries, ({ limit, cursor }) => pageOfDeliveries(limit, cursor)),

  route(getDelivery, async ({ deliveryId }) => {
    const [delivery, digest] = await Promise.all([
      findDelivery(deliveryId),
      findDigest(deliveryId),
    ]);
    if (!delivery || !digest) throw notFound('Delivery');
    return { ...delivery, text: textOf(digest) };
  }),
];
