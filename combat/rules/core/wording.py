"""Numbers as a sentence has them."""


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    """With a true minus sign."""
    return f"{number:+}".replace("-", "−")
