const segment = encodeURIComponent;

export const paths = {
  home: '/',
  auth: '/auth',
  line: (serviceLineNumber: string) => `/telemetry/${segment(serviceLineNumber)}`,
};
