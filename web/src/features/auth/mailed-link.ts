import { useLocation } from 'react-router-dom';

/** What an e-mail's link carries in its fragment. Either is empty where it is missing. */
export function useMailedLink() {
  const fragment = new URLSearchParams(useLocation().hash.slice(1));
  return { email: fragment.get('email') ?? '', code: fragment.get('code') ?? '' };
}

/** The page that a link would open, for someone who types the code instead. */
export function awaitingCode(path: string, email: string): string {
  return `${path}#${new URLSearchParams({ email })}`;
}
