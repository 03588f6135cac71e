"""Released functions that the site itself no longer calls. Only the table of moved names leads here."""
