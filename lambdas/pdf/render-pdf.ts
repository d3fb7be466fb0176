import regular from '@expo-google-fonts/noto-sans/400Regular/NotoSans_400Regular.ttf';
import bold from '@expo-google-fonts/noto-sans/600SemiBold/NotoSans_600SemiBold.ttf';
import { drawInvoice, type InvoiceSnapshot } from './invoice-layout';
import { drawServiceReport, type ReportSnapshot } from './service-report-layout';
import { drawStatement, type StatementSnapshot } from './statement-layout';

// The build makes this file a bundle of its own, and gives each font as base64.
const fonts = { regular: Buffer.from(regular, 'base64'), bold: Buffer.from(bold, 'base64') };

export const renderInvoice = (snapshot: InvoiceSnapshot) => drawInvoice(snapshot, fonts);
export const renderReport = (snapshot: ReportSnapshot) => drawServiceReport(snapshot, fonts);
export const renderStatement = (snapshot: StatementSnapshot) => drawStatement(snapshot, fonts);
