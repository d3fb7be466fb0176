import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addNotices(_scope: Construct, _parts: Parts): void {}
