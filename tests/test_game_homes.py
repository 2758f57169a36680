"""Each game has one home in each package, and only the catalogues lead there."""

import grimp

from dy73.games.catalogue import RULES

FOLDERS = ("dy73.games", "dy73_server.games", "dy73_client.ui.games")
HOMES = {rules.__module__.split(".")[2] for rules in RULES}
# Besides the catalogues: the rules of stored games, and the types that bots import.
MAY_NAME_ANY_GAME = (
    *(f"{folder}.catalogue" for folder in FOLDERS),
    "dy73.games.superseded",
    "dy73.events",
    "dy73.states",
)


def home_of(module):
    for folder in FOLDERS:
        name = module.removeprefix(f"{folder}.").partition(".")[0]
        if name in HOMES:
            return name
    return None


def test_only_a_catalogue_or_the_same_game_imports_a_game():
    graph = grimp.build_graph("dy73", "dy73_server", "dy73_client", cache_dir=None)
    imports = [
        (importer, module)
        for module in filter(home_of, graph.modules)
        for importer in graph.find_modules_that_directly_import(module)
        if home_of(importer) != home_of(module)
    ]
    assert ("dy73.games.catalogue", "dy73.games.chance") in imports
    assert [each for each in imports if not each[0].startswith(MAY_NAME_ANY_GAME)] == []
