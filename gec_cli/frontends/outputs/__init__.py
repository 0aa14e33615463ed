"""What is done with findings: reports, corrected files and baselines."""
