/** An item for each row of a reply of the stream, with every column. */
export function itemsOf({ columnNamesByDeviceType, values }) {
  return values.map((row, position) => {
    const columns = columnNamesByDeviceType[row[0]].map((name, column) => {
      const value = row[column];
      return [
        name,
        typeof value === 'number' && value > Number.MAX_SAFE_INTEGER ? BigInt(value) : value,
      ];
    });
    const item = Object.fromEntries(columns);
    return { pk: `BASELINE#${item.DeviceId}`, sk: `${item.UtcTimestampNs}#${position}`, ...item };
  });
}
