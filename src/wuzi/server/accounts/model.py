"""A user: a guest or an account."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class User:
    id: int
    name: str | None
    """None for a guest."""
    phone: str | None = field(repr=False)
    password_hash: str | None = field(repr=False)
    admin: bool
    disabled: bool
    created_at: float

    @property
    def tag(self) -> str:
        """How a browser tells users apart. The id is not enough: a restored site may reuse it."""
        return f"{self.id}-{self.created_at:.3f}"
