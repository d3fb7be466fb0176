import { defineCollection } from './store';

export interface SimAccount {
  accountNumber: string;
  accountName: string;
  regionCode: string;
  activeSuspensions: string[];
}

export interface SimCredential {
  clientId: string;
  clientSecret: string;
  accountNumber: string;
  /** Paths that this service account has no permission for, as prefixes. */
  forbiddenPaths: string[];
}

export interface SimAddress {
  accountNumber: string;
  addressReferenceId: string;
  addressLines: string[];
  locality: string | null;
  regionCode: string;
  metadata: string | null;
  formattedAddress: string;
  latitude: number;
  longitude: number;
}

export interface SimLine {
  accountNumber: string;
  serviceLineNumber: string;
  addressReferenceId: string;
  nickname: string | null;
  productReferenceId: string;
  delayedProductId: string | null;
  optInProductId: string | null;
  startDate: string;
  endDate: string | null;
  publicIp: boolean;
  active: boolean;
  /** The account's. A line that version 0.1.0 saved has none, and keeps the day that it started. */
  billDay?: number;
}

export interface SimRouter {
  routerId: string;
  nickname: string | null;
  configId: string | null;
}

export interface SimTerminal {
  /** Null for a kit that is on no account, and so can be added to one. */
  accountNumber: string | null;
  userTerminalId: string;
  nickname: string | null;
  kitSerialNumber: string;
  dishSerialNumber: string;
  serviceLineNumber: string | null;
  /** The first is wired to the dish; the rest are mesh nodes. */
  routers: SimRouter[];
}

/** How a terminal or router behaves, by its id. A device without one is healthy. */
export interface SimCondition {
  silences: { from: number; to: number | null }[];
  alerts: string[];
}

export const accounts = defineCollection<SimAccount>('accounts');
export const credentials = defineCollection<SimCredential>('credentials');
export const addresses = defineCollection<SimAddress>('addresses');
export const lines = defineCollection<SimLine>('lines');
export const terminals = defineCollection<SimTerminal>('terminals');
export const conditions = defineCollection<SimCondition>('conditions');
