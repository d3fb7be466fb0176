import { httpApi } from '../platform/http-api';
import { systemRoutes } from '../system/routes';

export const handler = httpApi(systemRoutes);
