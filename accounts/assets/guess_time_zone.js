// Offers the browser's own time zone for the club.

const field = document.getElementById("id_time_zone");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...field.options].some((option) => option.value === zone)) field.value = zone;
