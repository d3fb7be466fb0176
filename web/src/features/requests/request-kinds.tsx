import type { ReactNode } from 'react';
import type { RequestSummary } from '#shared/requests/contracts';
import type { RequestType } from '#shared/requests/messages';
import type { CsvColumns } from '../../lib/csv';
import { CopyId } from '../../ui/copy-id';

export const ACTION_LABELS = { release_kit: 'Release kit', resume_service: 'Resume service' };

interface RequestKind {
  title: string;
  description: string;
  workflowTitle: string;
  createLabel: string;
  /** The names, from `factsOf`, that the list has columns for. */
  columns: string[];
  /** The fields of its manual form. */
  fields: string[];
  empty: string;
  listFailure: string;
  detailFailure: string;
}

const PLACE = ['address', 'latitude', 'longitude'];

export const KINDS: Record<RequestType, RequestKind> = {
  activation: {
    title: 'Automated Activations',
    description: 'Requests that open a service line and put a kit on it.',
    workflowTitle: 'Activation Workflow',
    createLabel: 'Activate Starlink',
    columns: ['Service Line', 'Kit ID', 'Address', 'Product'],
    fields: [
      'serviceLineName',
      'kitId',
      ...PLACE,
      'productId',
      'recurringDataBlocks',
      'clientId',
      'isOptedIn',
    ],
    empty: 'No activation requests',
    listFailure: 'Failed to fetch activation requests',
    detailFailure: 'Failed to fetch activation request details',
  },
  unlocking: {
    title: 'Automated Unlocking',
    description: 'Requests that free a kit for another account, or resume a cancelled line.',
    workflowTitle: 'Unlocking Workflow',
    createLabel: 'Request Unlocking',
    columns: ['Service Line', 'Action', 'Reason', 'Priority'],
    fields: ['serviceLineNumber', 'action', 'reason'],
    empty: 'No unlocking requests',
    listFailure: 'Failed to fetch unlocking requests',
    detailFailure: 'Failed to fetch workflow details',
  },
  address_change: {
    title: 'Automated Address Changes',
    description: 'Requests that move a service line to a new address.',
    workflowTitle: 'Address Change Workflow',
    createLabel: 'Change Address',
    columns: ['Service Line', 'New Address', 'Priority'],
    fields: ['serviceLineNumber', ...PLACE],
    empty: 'No address change requests',
    listFailure: 'Failed to fetch address change requests',
    detailFailure: 'Failed to fetch workflow details',
  },
};

export function kitNames(kits: RequestSummary['kits']): string {
  return kits.map((kit) => kit.kitSerial ?? kit.terminalId).join(', ');
}

/** What was asked for, by name. A null value was not given. */
export function factsOf(summary: RequestSummary): Record<string, ReactNode> {
  const { request, lineName, clientName: Client } = summary;
  const Product = summary.productName ?? summary.productId;
  if (request.type === 'unlocking') {
    return {
      'Service Line': <CopyId id={request.serviceLineNumber} />,
      Name: lineName,
      Client,
      Kits: kitNames(summary.kits),
      Action: request.action && ACTION_LABELS[request.action],
      Reason: request.reason,
      Product,
    };
  }
  const { address, latitude, longitude } = request;
  const Coordinates = typeof latitude === 'number' ? `${latitude}, ${longitude}` : null;
  if (request.type === 'address_change') {
    const line = <CopyId id={request.serviceLineNumber} />;
    return { 'Service Line': line, Name: lineName, Client, 'New Address': address, Coordinates };
  }
  return {
    'Service Line': request.serviceLineName,
    Client,
    'Kit ID': <CopyId id={request.kitId} />,
    Address: address,
    Coordinates,
    Product,
    'Data Blocks': request.recurringDataBlocks
      ?.map((block) => `${block.count} × ${block.productId}`)
      .join(', '),
  };
}

export const EXPORT_COLUMNS: CsvColumns<RequestSummary> = {
  'Request ID': (row) => row.requestId,
  Status: (row) => (row.awaitingApproval ? 'awaiting_approval' : row.status),
  'Service Line': (row) => row.serviceLineNumber,
  Name: (row) => row.lineName,
  'Kit ID': ({ request, kits }) => (request.type === 'activation' ? request.kitId : kitNames(kits)),
  Product: ({ request }) => (request.type === 'address_change' ? null : request.productId),
  Address: ({ request }) => (request.type === 'unlocking' ? null : request.address),
  Action: ({ request }) => (request.type === 'unlocking' ? request.action : null),
  Priority: (row) => row.priority,
  Account: (row) => row.accountNumber,
  Created: (row) => row.createdAt,
  Ended: (row) => row.processedAt,
  Error: (row) => row.error,
  Client: (row) => row.clientName,
  'Product Name': (row) => row.productName,
};
