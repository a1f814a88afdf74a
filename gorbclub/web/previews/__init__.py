"""Link previews (Open Graph): what a messenger shows for a page, and the picture that goes with it.

`subjects` reads the club and fills in a `Poster`. `drawing` turns that into pixels in the process
pool, so it and the modules that it imports use no settings or database.
"""
