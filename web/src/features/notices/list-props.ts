export interface ListProps {
  filter: { search: string; page: number; limit: number };
  onChange(changes: { search?: string; page?: number }): void;
}
