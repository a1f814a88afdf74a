# The admin tells time as the site does.
DATETIME_FORMAT = "j N Y, H:i"
