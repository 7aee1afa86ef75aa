"""Other people's files, against sizes and floor counts that were worked out without this reader."""

import csv
import re
import warnings

from support.helpers import corpus

from rogue_path import RoguePathError, load

# What each needs beside its name. A file that is not here needs nothing.
REMEDIES = {
    "0322ming-C_maze.txt": {"legend": "wall=*,floor=0"},
    "10Vaibhav_maze.txt": {"legend": "start=A,goal=B"},
    "14oleg88_map.txt": {"legend": "wall=W,floor=EF,player=P"},
    "AaronTrelstad_maze1.txt": {"legend": "start=A,goal=B"},
    "Afish23_maze.json": {"legend": "floor=GTELB"},
    "C00kieMonsta_maze1.txt": {"legend": "start=A,goal=B"},
    "Duke0404_maze1.txt": {"legend": "floor=-"},
    "Gmailgy66_maze.json": {"legend": "floor=-GTELB"},
    "Martin95056_dungeon.txt": {"legend": "floor=TE"},
    "Ritzga_labyrinth.txt": {"legend": "wall=*"},
    "ShaheerLuqman_grid.csv": {"legend": "wall=0,floor=1"},
    "TEO-NFT_maps.js": {"legend": "wall=XB,floor=-OY"},
    "ThomW_maze.csv": {"legend": "wall=0 1 2 3 4 5 6 7 8 9 10,floor=11 -1"},
    "Yusufma03_maze.csv": {"legend": "wall=1 2"},
    "ZYChua02_maze.csv": {"legend": "wall=X,floor=O,start=A,goal=B"},
    "ansharmuhammad_dungeon.txt": {"legend": "wall=*"},
    "brean_csv_file.csv": {"legend": "wall=0,floor=1"},
    "czuger_dungeon.txt": {"legend": "wall=space"},
    "gateship1_README.md": {"legend": "goal=E"},
    "metarapi_maze.csv": {"legend": "wall=0,floor=1"},
    "morenod_levels": {"legend": "floor=$*+ space"},
    "olynch_dungeon.txt": {"legend": "floor=ek|* space"},
    "spheppner_dungeon.txt": {"legend": "wall=s,floor=gc<"},
}
ONE_OF_SEVERAL = {"22Jack_maze.json": ":2", "TEO-NFT_maps.js": ":1", "morenod_levels": ":1"}


def truths():
    with corpus("strangers/truth.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            path = str(corpus("strangers") / row["file"]) + ONE_OF_SEVERAL.get(row["file"], "")
            yield row["file"], path, tuple(int(row[key]) for key in ("width", "height", "floor") if row[key])


def outcome(path, **options):
    """The size and floor count, or the words of the error or warning."""
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", ".*ShaheerLuqman.*empty last column")  # it has a comma after each row
        try:
            grid = load(path, **options)
        except (RoguePathError, UserWarning) as error:
            return str(error)
    return grid.width, grid.height, grid.floor_count


def test_every_grid_opens_with_its_remedy():
    grids = [(name, path, truth) for name, path, truth in truths() if truth]
    found = {name: outcome(path, **REMEDIES.get(name, {})) for name, path, _ in grids}
    assert found == {name: truth for name, _, truth in grids}


def test_none_is_misread_in_silence_and_no_offered_legend_is_a_guess():
    for name, path, truth in truths():
        found = outcome(path)
        assert found == truth or isinstance(found, str), name
        for legend in re.findall("of legend='(.*?)'(?:$| )", str(found)):
            assert "still has a ?" in outcome(path, legend=legend), name
