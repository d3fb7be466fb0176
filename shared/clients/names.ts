/** Client names are unique in this form. */
export function comparableName(name: string): string {
  return name.trim().normalize('NFC').toLowerCase();
}
