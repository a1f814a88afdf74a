// Preselects the browser's time zone in the form that sets up the club.

const field = document.getElementById("id_time_zone");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...field.options].some((option) => option.value === zone)) field.value = zone;
