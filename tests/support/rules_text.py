"""Short ways to write the text of a `rules` block."""


def rules_of(*lines):
    return "rules:\n" + "".join(f"    {line}\n" for line in lines)


def in_rules(lines, declarations=""):
    """`|` starts a new line, and `p` is the first player."""
    return f"{declarations}\n{rules_of('p = seat(0)', *lines.split('|'))}"
