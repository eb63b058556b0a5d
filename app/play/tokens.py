"""Ids, seat tokens and dice, all from the operating system's randomness."""

import secrets
from hashlib import sha256

TOKEN_LENGTH = 32


def new_id() -> str:
    """Opaque: a gap in numbering would give a secret entry away."""
    return secrets.token_hex(8)


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_LENGTH)[:TOKEN_LENGTH]


def new_invite() -> str:
    # Short enough to read aloud, and without the characters that look alike.
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


def digest(secret: str) -> str:
    """Tokens are long and random, so a fast hash is as safe as a slow one."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1
