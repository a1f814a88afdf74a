// The pages of what the sockets name by a code or an id.

export const tableUrl = (code) => `/tables/${code}/`;
export const tournamentUrl = (id) => `/tournaments/${id}/`;
export const playerUrl = (id) => `/players/${id}/`;

/** The code of the table whose page this is, if it is one. "new" is the form that opens a table. */
export const tableCodeIn = (path) => path.match(/^\/tables\/(?!new\/)([\w-]+)\/$/)?.[1];
