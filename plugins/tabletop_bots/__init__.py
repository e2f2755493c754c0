"""The bots that come with Tabletop."""

from collections.abc import Callable

import tabletop
from tabletop_bots.ducker import Ducker
from tabletop_bots.old_maid import Ordinary, Wily
from tabletop_bots.search import Policy, Search
from tabletop_bots.uniform import Uniform


@tabletop.hookimpl
def register_bots(register: Callable[[str, Callable[..., object]], None]) -> None:
    register("random", Uniform)
    register("ducker", Ducker)
    register("search", Search)
    register("policy", Policy)
    register("wily", Wily)
    register("ordinary", Ordinary)
