"""The model that `gec --model learners` reads."""
