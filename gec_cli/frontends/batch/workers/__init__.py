"""Where sentences are checked: in this process, in others, or on a Dask cluster."""
