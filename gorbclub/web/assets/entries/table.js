// @ts-check
// The script of a table's own page. It is `site.js` without the other pages' code, so that somebody
// who follows a link to a table does not wait for that.

import "../every_page.js";
