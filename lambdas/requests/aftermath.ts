import {
  billedLineOf,
  hasCompleted,
  lineNumberOf,
  workflowOf,
  type StoredRequest,
} from './request';

function afterActivation(request: StoredRequest): string {
  const { serviceLineNumber, addressReferenceId, lineEnded } = request.facts;
  if (lineEnded) {
    return `Service line ${serviceLineNumber} has ended. Resume its service and then this request, or cancel the request.`;
  }
  switch (billedLineOf(request)) {
    case 'exists':
      return `Service line ${serviceLineNumber} exists and is being billed. Resume the request to finish it, or cancel the request and choose whether to end the line.`;
    case 'unknown':
      return `A billed service line may exist, on Starlink address ${addressReferenceId}. Resume the request to look for it again. If the Starlink account has none, resume and order it again, or cancel.`;
    case 'none':
      return `No service line was opened, so nothing is billed.${addressReferenceId ? ' Its address is saved at Starlink.' : ''} Correct and resume the request, or cancel it.`;
  }
}

function releaseState(request: StoredRequest): string {
  const line = `Service line ${lineNumberOf(request)}`;
  if (hasCompleted(request, 'detach_terminals')) {
    return `${line} is cancelled and its kits are detached, but they may still be on the account.`;
  }
  if (hasCompleted(request, 'cancel_line')) {
    return `${line} is cancelled, but its kits are still on the account.`;
  }
  return hasCompleted(request, 'save_final_usage')
    ? `${line} may still be active and billed, and its kits are still on it.`
    : 'Nothing was changed at Starlink.';
}

/** What a request that stopped short has left at Starlink. */
export function leftBehind(request: StoredRequest): string {
  const line = `Service line ${lineNumberOf(request)}`;
  switch (workflowOf(request)) {
    case 'activation':
      return afterActivation(request);
    case 'release_kit':
      return releaseState(request);
    case 'resume_service':
      return request.facts.lineRequested || hasCompleted(request, 'resume_line')
        ? `${line} may or may not be active and billed again: check it in the Starlink account.`
        : 'Nothing was changed at Starlink.';
    case 'address_change':
      return hasCompleted(request, 'geocode_address')
        ? `${line} may have its old address or the new one.`
        : 'Nothing was changed at Starlink.';
  }
}

/** Why a request ended short, what exists, and what to do. Null for any other. */
export function explanationOf(request: StoredRequest): string | null {
  if (request.status !== 'failed') return request.reason;
  const advice = request.message.type === 'activation' ? '' : ' Resume the request, or cancel it.';
  return `${request.reason?.replace(/\.$/, '')}. ${leftBehind(request)}${advice}`;
}
