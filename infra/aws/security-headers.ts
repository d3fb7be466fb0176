/** What the web app reaches besides its own origin. Paths are cut off. */
interface Destinations {
  /** The API, the socket, Cognito and the map, as origins. */
  services: string[];
  logoUrl?: string;
  analyticsUrl?: string;
}

const originOf = (url: string | undefined) => (url ? [new URL(url).origin] : []);

/** For every page and file. Amplify Hosting and the local host both send these. */
export function securityHeaders({ services, logoUrl, analyticsUrl }: Destinations) {
  const policy = {
    'default-src': [],
    'script-src': ["'self'"],
    // Toasts, dialogs and charts add style elements, and a static host has no nonce to give them.
    'style-src': ["'self'", "'unsafe-inline'"],
    'font-src': ["'self'"],
    'img-src': ["'self'", 'data:', 'blob:', ...originOf(logoUrl)],
    'worker-src': ["'self'"],
    'connect-src': ["'self'", ...services],
    'frame-src': originOf(analyticsUrl),
    'frame-ancestors': [],
    'base-uri': [],
    'form-action': ["'self'"],
  };
  return {
    'Content-Security-Policy': Object.entries(policy)
      .map(([directive, sources]) => `${directive} ${sources.join(' ') || "'none'"}`)
      .join('; '),
    'Strict-Transport-Security': 'max-age=31536000',
    'X-Content-Type-Options': 'nosniff',
    'X-Frame-Options': 'DENY',
    // The map key is checked against the referrer's origin, so that much must be sent.
    'Referrer-Policy': 'strict-origin',
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Permissions-Policy': 'camera=(), microphone=(), geolocation=(), payment=()',
  };
}
