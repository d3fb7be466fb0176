import { lambdaHandler } from '../platform/handler';
import { examinePortal } from '../system/doctor';

/** The part of `starlink-portal doctor` that needs the portal's data and Starlink credentials. */
export const handler = lambdaHandler(examinePortal);
