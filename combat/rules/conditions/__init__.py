"""The conditions that a fighter bears, and the counters that he keeps."""
