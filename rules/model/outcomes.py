"""The ways in which a roll can come out, and what is true of each."""

from dataclasses import dataclass
from typing import Literal

from rules.model.phrases import N_

OutcomeName = Literal["victory", "failure", "defeat", "guided", "survives", "dies", "accepts"]


@dataclass(frozen=True)
class OutcomeFacts:
    label: str
    tallied_as: Literal["victories", "failures", "defeats", "guided_events", "survivals", "deaths"]
    is_win: bool = False
    is_failure: bool = False
    """Whether it can be held deadly, and brings due what was agreed for a failure."""
    is_final: bool = False
    """Whether it settles death's door."""
    is_cast: bool = True

    @property
    def is_death(self) -> bool:
        return self.is_final and not self.is_win


OUTCOMES: dict[OutcomeName, OutcomeFacts] = {
    "victory": OutcomeFacts(N_("Victory"), "victories", is_win=True),
    "failure": OutcomeFacts(N_("Failure"), "failures", is_failure=True),
    "defeat": OutcomeFacts(N_("Defeat"), "defeats", is_failure=True),
    "guided": OutcomeFacts(N_("Guided Event"), "guided_events"),
    "survives": OutcomeFacts(N_("Survives"), "survivals", is_win=True, is_final=True),
    "dies": OutcomeFacts(N_("Dies"), "deaths", is_final=True),
    "accepts": OutcomeFacts(N_("Accepts death"), "deaths", is_final=True, is_cast=False),
}
