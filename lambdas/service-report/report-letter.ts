import type { Organisation } from '#shared/organisation/organisation';
import { formatSpan, formatUptimePercent } from '#shared/outages/uptime-text';
import { monthText } from '#shared/pdf/wording';
import { gbText, unmonitoredText } from '#shared/service-report/wording';
import type { ServiceReport } from '../pdf/service-report-layout';

/** Plain text, so that nothing a user typed can become markup. */
export function reportLetter(
  { month, totals }: ServiceReport,
  { clientName, seller, link }: { clientName: string; seller: Organisation; link: string },
): { subject: string; text: string } {
  const figures = [
    `Sites: ${totals.siteCount}`,
    `Data used: ${totals.totalGb === null ? 'Not reported' : `${gbText(totals.totalGb)} GB`}`,
    `Uptime: ${formatUptimePercent(totals)}`,
    `Not monitored: ${unmonitoredText(totals)}`,
    `Outages: ${totals.outageCount}`,
    `Downtime: ${formatSpan(totals.downMs)}`,
  ];
  const paragraphs = [
    `The service report of ${clientName} for ${monthText(month)} is attached, as a PDF and as CSV.`,
    figures.join('\n'),
    `You asked for this e-mail each month. See other months, or stop it, at ${link}`,
    [seller.legalName, seller.supportEmail, seller.supportPhone].filter(Boolean).join('\n'),
  ];
  return {
    subject: `Service report for ${monthText(month)}: ${clientName}`,
    text: paragraphs.filter(Boolean).join('\n\n'),
  };
}
