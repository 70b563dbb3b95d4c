"""What players change on their own sheets: keeping it, wording it and taking it back."""
