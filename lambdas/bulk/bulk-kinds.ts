import { clientKind } from './client-kind';
import { configKind } from './config-kind';
import { orderKinds } from './order-kinds';
import { tagsKind } from './tags-kind';

export const bulkKinds = [...orderKinds, configKind, tagsKind, clientKind];
