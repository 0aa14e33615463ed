"""Everything that makes a model. Code that checks text never imports it."""
