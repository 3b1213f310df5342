"""Keeping many of one's ordinary posts at once."""

from pydantic import Field

from rules.actions.step import KeepsUndo, Step
from rules.actions.story import AddPost
from rules.model.base import Count

POSTS_IN_A_STEP = 20
"""The most posts in a step: few enough that an entry of the longest can be imported."""


class KeepPosts(KeepsUndo):
    """Add posts that were written in one session, or else in the current one."""

    makes_present = False
    after_the_end = True

    posts: tuple[AddPost, ...] = Field(max_length=POSTS_IN_A_STEP)
    session: Count | None = None

    def apply(self, step: Step) -> None:
        for post in self.posts:
            post.but(session=self.session).apply(step)
