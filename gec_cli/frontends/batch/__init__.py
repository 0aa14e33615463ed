"""Many inputs checked in shared batches, in order."""
