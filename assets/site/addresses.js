// The pages of what the sockets name by a code or an id.

export const tableUrl = (code) => `/tables/${code}/`;
export const tournamentUrl = (id) => `/tournaments/${id}/`;
export const playerUrl = (id) => `/players/${id}/`;
