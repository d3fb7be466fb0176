import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addRequests(_scope: Construct, _parts: Parts): void {}
