import { clientRoutes } from '../clients/routes';
import { fleetRoutes } from '../fleet/routes';
import { httpApi } from '../platform/http-api';
import { ownProfileRoutes } from '../users/own-routes';
import { findProfile } from '../users/profile-store';

export const handler = httpApi([...ownProfileRoutes, ...fleetRoutes, ...clientRoutes], findProfile);
