"""From the detector's predictions to findings."""
