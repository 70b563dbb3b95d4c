"""Drawing a fight for each open page, and sending it what has changed."""
