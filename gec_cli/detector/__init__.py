"""The neural detector and its edit heads, at run time."""
