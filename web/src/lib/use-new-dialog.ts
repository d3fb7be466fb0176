import { useEffect, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { NEW_DIALOG } from './paths';

/**
 * Whether a page's dialog for something new is open. A link made by `withNewDialog` opens it. The
 * mark leaves the address at once, so that Back and a reload do not open the dialog again.
 */
export function useNewDialog() {
  const [params, setParams] = useSearchParams();
  const isAsked = params.has(NEW_DIALOG);
  const [wasAsked, setWasAsked] = useState(isAsked);
  const [isOpen, setIsOpen] = useState(isAsked);
  if (isAsked !== wasAsked) {
    setWasAsked(isAsked);
    if (isAsked) setIsOpen(true);
  }
  useEffect(() => {
    if (!isAsked) return;
    const rest = new URLSearchParams(params);
    rest.delete(NEW_DIALOG);
    setParams(rest, { replace: true });
  }, [isAsked, params, setParams]);
  return [isOpen, setIsOpen] as const;
}
