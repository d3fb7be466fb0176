export function planType(isMobile: boolean | null): string {
  if (isMobile === null) return 'Unknown';
  return isMobile ? 'Mobile' : 'Fixed';
}
