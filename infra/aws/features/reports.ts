import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addReports(_scope: Construct, _parts: Parts): void {}
