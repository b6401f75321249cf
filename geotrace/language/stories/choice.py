"""The kinds of story that a question may tell."""

from __future__ import annotations

import re

from geotrace.language.stories.arches import ARCH
from geotrace.language.stories.clocks import CLOCK
from geotrace.language.stories.hills import HILL
from geotrace.language.stories.intercepts import INTERCEPT
from geotrace.language.stories.journeys import JOURNEY
from geotrace.language.stories.scales import SCALE
from geotrace.language.stories.story import Story
from geotrace.language.stories.surveys.plotting import SURVEY
from geotrace.language.stories.sweeps import SWEEP
from geotrace.language.stories.tilts import TILTED
from geotrace.language.stories.upright.scenes import UPRIGHT
from geotrace.language.vocabulary import IRREGULAR

STORIES = (SCALE, CLOCK, TILTED, SWEEP, ARCH, INTERCEPT, HILL, UPRIGHT, SURVEY, JOURNEY)
_ENDINGS = ("", "s", "es", "d", "ed", "ing")


def stories_in(text: str) -> list[Story]:
    """The stories whose cues are in a text, the likeliest first."""
    words = re.findall("[a-z]+", text.lower())
    stems = {word.removesuffix(ending) for word in words for ending in _ENDINGS}
    stems |= {IRREGULAR.get(word, word.replace("ies", "y")) for word in words}
    return [story for story in STORIES if story.fits(stems)]
