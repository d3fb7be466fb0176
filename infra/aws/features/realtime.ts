import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addRealtime(_scope: Construct, _parts: Parts): void {}
