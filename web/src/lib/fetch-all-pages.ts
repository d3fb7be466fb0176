/** A numbered page has `total`; a cursor's page has `nextCursor`; a whole list has neither. */
interface ListPage<Row> {
  items: Row[];
  total?: number;
  nextCursor?: string | null;
}

export interface PagedList<Row> {
  /** One page of the list as it is filtered now. Pass `paging` on to the operation. */
  fetchPage(paging: {
    page: number;
    limit: number;
    cursor?: string;
  }): Promise<ListPage<Row>> | ListPage<Row>;
  /** The operation's largest page. */
  limit?: number;
}

export async function fetchAllPages<Row>({
  fetchPage,
  limit = 1000,
}: PagedList<Row>): Promise<Row[]> {
  const rows: Row[] = [];
  for (let page = 1, cursor: string | undefined; ; page++) {
    const { items, total = 0, nextCursor } = await fetchPage({ page, limit, cursor });
    rows.push(...items);
    if (nextCursor === null || (nextCursor === undefined && page * limit >= total)) return rows;
    cursor = nextCursor;
  }
}
