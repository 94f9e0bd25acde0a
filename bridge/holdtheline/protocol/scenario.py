"""The frame of a scenario file. The rest of it is the ruleset's own records."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from holdtheline.model import Json, Keyword, Model, Name


class ScriptStep(Model):
    method: Annotated[Name, Keyword]
    params: Json = Field(default_factory=dict)


class Scenario(Model):
    model_config = ConfigDict(extra="allow")

    format: int = Field(default=1, ge=1)
    ruleset: Annotated[Literal["d6", "indoor"], Keyword]
    script: tuple[ScriptStep, ...] = Field(default=(), max_length=100_000)
