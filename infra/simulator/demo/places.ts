/** Real towns, as [name, country, latitude, longitude]. Every site near them is made up. */
export const TOWNS = [
  ['Harare', 'ZW', -17.83, 31.05],
  ['Bulawayo', 'ZW', -20.15, 28.58],
  ['Mutare', 'ZW', -18.97, 32.6],
  ['Hwange', 'ZW', -18.37, 26.5],
  ['Kariba', 'ZW', -16.62, 28.9],
  ['Masvingo', 'ZW', -20.07, 30.83],
  ['Gweru', 'ZW', -19.45, 29.82],
  ['Chiredzi', 'ZW', -21.05, 31.67],
  ['Gwanda', 'ZW', -20.94, 29.0],
  ['Chinhoyi', 'ZW', -17.36, 30.2],
  ['Lusaka', 'ZM', -15.39, 28.32],
  ['Choma', 'ZM', -16.81, 26.99],
  ['Kitwe', 'ZM', -12.95, 28.2],
  ['Mongu', 'ZM', -15.28, 23.15],
  ['Chipata', 'ZM', -13.63, 32.4],
  ['Maun', 'BW', -19.98, 23.42],
  ['Francistown', 'BW', -21.17, 27.41],
  ['Gaborone', 'BW', -24.55, 25.7],
  ['Ghanzi', 'BW', -21.7, 21.65],
  ['Tete', 'MZ', -16.16, 33.59],
  ['Chimoio', 'MZ', -19.12, 33.48],
  ['Gurué', 'MZ', -15.47, 36.98],
  ['Lilongwe', 'MW', -13.96, 33.79],
  ['Blantyre', 'MW', -15.79, 35.01],
  ['Manzini', 'SZ', -26.5, 31.38],
] as const;

export const COUNTRIES = {
  ZW: 'Zimbabwe',
  ZM: 'Zambia',
  BW: 'Botswana',
  MZ: 'Mozambique',
  MW: 'Malawi',
  SZ: 'Eswatini',
};

/** The demo's customers, and what each calls its sites. */
export const CUSTOMERS = [
  { name: 'Example Safari Lodges', sites: ['Lodge', 'Bush Camp', 'Airstrip'] },
  { name: 'Example Rural Clinics', sites: ['Clinic', 'Dispensary', 'Maternity Ward'] },
  { name: 'Demo Mining Company', sites: ['Mine Office', 'Weighbridge', 'Drill Camp'] },
  { name: 'Demo Schools Trust', sites: ['Primary School', 'High School', 'Library'] },
  { name: 'Fictional Farms', sites: ['Packhouse', 'Pump Station', 'Homestead'] },
  { name: 'Fictional Freight', sites: ['Depot', 'Truck Stop', 'Warehouse'] },
  { name: 'Imaginary Bank', sites: ['Branch', 'Agency', 'Cash Point'] },
  { name: 'Imaginary Solar', sites: ['Solar Farm', 'Substation', 'Mini-grid'] },
  { name: 'Placeholder Parks', sites: ['Ranger Post', 'Park Gate', 'Research Hut'] },
  { name: 'Placeholder Retail', sites: ['Store', 'Fuel Station', 'Café'] },
  { name: 'Sample Relief Agency', sites: ['Field Office', 'Food Store', 'Water Point'] },
  { name: 'Sample Roadworks', sites: ['Site Office', 'Quarry', 'Toll Plaza'] },
] as const;
