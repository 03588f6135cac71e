"""One archive of a whole site, which opens on either database and in every later release.

Format 1 is a zip file of:

    manifest.json                    the format, the migrations that had run, and each table's row count
    database/<app>.<model>.jsonl     the column names, then a row a line
    uploads/<path>                   each file that a row refers to, and all artwork of classes and foes

A restore builds the tables as those migrations left them, loads the rows, and migrates on from there.
"""
