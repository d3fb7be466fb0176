import { ORGANISATION, PROFILE } from '../../support/invoices';

export const rows = {
  getOrganisation: ['finance'],
  saveOrganisation: ['finance', () => ORGANISATION],
  getBrand: ['signed-in'],
  getBrandLogo: ['signed-in'],
  listBillingProfiles: ['finance'],
  getBillingProfile: ['finance', ({ clientId }) => ({ clientId })],
  saveBillingProfile: ['finance', ({ clientId }) => ({ clientId, ...PROFILE })],
};
