import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addMonitoring(_scope: Construct, _parts: Parts): void {}
