"""A workshop's content as a whole: copying it, editing it and carrying it to another site."""
