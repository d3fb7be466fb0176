/** A request's page, which e-mails and Needs Attention link to. */
export const askPath = (askId: string) => `/service-requests/${encodeURIComponent(askId)}`;
