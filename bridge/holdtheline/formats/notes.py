"""What an import tells its user: the scale that it took, its guesses and what it left out."""

from dataclasses import dataclass, field

from holdtheline.language import say
from holdtheline.model import Json


@dataclass(frozen=True)
class Note:
    key: str
    values: Json = field(default_factory=dict)

    def __str__(self) -> str:
        return say(self.key, self.values)
