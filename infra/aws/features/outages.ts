import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addOutages(_scope: Construct, _parts: Parts): void {}
