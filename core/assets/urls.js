// The addresses of the pages for things that socket messages name by a code or an id.

export const tableUrl = (code) => `/tables/${code}/`;
export const tournamentUrl = (id) => `/tournaments/${id}/`;
export const playerUrl = (id) => `/players/${id}/`;

/** Returns the table's code if `path` is a table's page. /tables/new/ is a form, not a table. */
export const tableCodeIn = (path) => path.match(/^\/tables\/(?!new\/)([\w-]+)\/$/)?.[1];
