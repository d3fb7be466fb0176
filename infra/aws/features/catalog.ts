import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addCatalog(_scope: Construct, _parts: Parts): void {}
