import copy
import pickle
import random

import pytest
from support import naive
from support.helpers import grid_of, random_rows

import rogue_path
from rogue_path import Chase, Kind, RoguePathError, State, chase, parse
from rogue_path.monsters.events import is_built_in
from rogue_path.monsters.kinds import KINDS
from rogue_path.monsters.states import STATES

BEHIND_A_WALL = parse("""
.........
...#.....
.M.#..@..
...#.....
.........
""")

PEN = parse("""
.........
..##.##..
..#.M.#..
..#####..
.........
....@....
""")


def places(turns, number=0):
    return [turn.monsters[number].at for turn in turns]


def events(turns, kind):
    return [event for turn in turns for event in turn.events if event["type"] == kind]


def test_greedy_takes_the_nearest_free_neighbour_and_ties_go_left_right_up_down():
    assert places(chase(parse("....../.M..@./......".replace("/", "\n")), turns=1))[1] == (2, 1)
    assert places(chase(parse("M..\n...\n..@"), turns=1))[1] == (1, 0)
    assert places(chase(parse("...\nM#@\n..."), turns=1))[1] == (0, 0)


def test_up_is_north_on_a_game_map():
    grid = parse("Map: top-left=(10,22) y=up\n...\nM#@\n...")
    turn = chase(grid, "U", 1)[1]
    assert (turn.player, turn.monsters[0].at) == ((12, 22), (10, 22))


def test_greedy_stalls_behind_a_wall_and_is_reported_stuck_once():
    turns = chase(BEHIND_A_WALL)
    assert max(x for x, _ in places(turns)) == 2
    assert len(events(turns, "stuck")) == 1 and turns[-1].hp == 10


def test_a_mob_that_has_seen_the_player_walks_round_the_wall():
    unseen = chase(BEHIND_A_WALL, kind="mob")
    assert set(places(unseen)) == {(1, 2)} and unseen[-1].monsters[0].state == "idle"
    grid = parse("""
..@......
...#.....
...#.....
...#.....
...#....M
""")
    turns = chase(grid, "..LDDDD", kind="mob", player=(3, 0))
    assert not events(turns, "stuck") and turns[-1].hp == 0
    assert turns[-1].player == (2, 4) and turns[-1].monsters[0].at[0] <= 2


@pytest.mark.parametrize(
    ("drawn", "options", "stuck"),
    [
        ("M.#.@/..#..", {"moves": "DU" * 25}, True),
        ("@#.......M..", {"kind": "snow"}, True),
        ("@........M...", {"kind": "snow"}, False),
    ],
)
def test_stuck_needs_an_obstacle_and_no_fixed_target(drawn, options, stuck):
    assert bool(events(chase(parse(drawn.replace("/", "\n")), **options), "stuck")) == stuck


def test_mobs_step_round_each_other_on_open_floor():
    rng, grid = random.Random(0), grid_of(["." * 9] * 7)
    for _ in range(400):
        player, *cells = rng.sample(naive.floor_cells(["." * 9] * 7), 3)
        hunt = Chase(grid, player=player, monsters=[("mob", at) for at in cells])
        hunt.world.player.hp = 99
        assert [each.state for each in list(hunt.run(turns=14))[-1].monsters] == ["attack", "attack"]


def test_a_mob_with_a_long_reach_does_not_strike_through_a_wall():
    for between, state in (("#", "idle"), ("~", "attack")):
        assert chase(parse(f"M{between}@"), turns=1, kind="mob", monster_range=2)[1].monsters[0].state == state


def test_rain_goes_back_and_forth_in_its_pen_only_if_it_may_reverse():
    for seed in range(5):
        penned = places(chase(PEN, turns=300, kind="rain", seed=seed, allow_reverse=True))
        assert set(penned) == {(3, 2), (4, 2), (5, 2), (4, 1)} and set(penned[::2]) == {(4, 2)}
        assert chase(PEN, turns=300, kind="rain", seed=seed)[-1].hp == 0


@pytest.mark.parametrize(("at", "step"), [((10, 0), (9, 0)), ((9, 0), (10, 0)), ((6, 8), (6, 7)), ((7, 7), (8, 7))])
def test_snow_turns_from_the_player_to_the_lake_at_exactly_10_cells(at, step):
    turns = chase(grid_of(["." * 30] * 9), turns=1, player=(0, 0), monsters=[("snow", at)])
    assert places(turns)[1] == step


def test_storm_circles_the_crystal_and_lightning_wanders():
    grid, both = grid_of(["." * 12] * 12), [("storm", (9, 9)), ("lightning", (5, 1))]
    turns = chase(grid, turns=30, player=(0, 11), monsters=both, crystal=(8, 5))
    assert all(abs(x - 8) <= 1 and abs(y - 5) <= 1 for x, y in places(turns)[8:])
    assert not events(turns, "stuck") and [each.state for each in turns[0].monsters] == ["patrol", "patrol"]
    assert len(set(places(turns, 1))) > 5


def test_the_default_crystal_is_the_nearest_cell_that_can_be_walked_to():
    world = Chase(parse("@...#.\nM...#.\n#####.")).world
    assert (world.corner((0, 1), bottom=True), world.corner((0, 1), bottom=False)) == ((3, 1), (3, 0))


def test_a_monster_attacks_flees_and_dies():
    turns = chase(parse("@M...."), "AAAAA")
    assert [turn.monsters[0].state for turn in turns] == ["attack"] * 4 + ["flee", "dead"]
    assert (turns[-1].hp, places(turns)[-1], len(events(turns, "death"))) == (7, (2, 0), 1)


@pytest.mark.parametrize("name", ["one-click", "hercules"])
def test_an_idle_mob_teleports_from_exactly_the_spots_and_comes_from_every_other_cell(name):
    rng, outcomes, rules = random.Random(0), set(), rogue_path.load_rules(name).changed(rude_hits=1)
    for _ in range(25):
        rows = random_rows(rng, 18, 6)
        grid, monster = grid_of(rows), rng.choice(naive.floor_cells(rows))
        spots = rogue_path.spots(grid, monster, rules).cells
        for at in naive.floor_cells(rows):
            if at != monster and naive.in_attack_range(rules, at, monster, 9):
                turns = chase(grid, "A", 26, player=at, monsters=[("mob", monster)], rules=rules)
                assert bool(events(turns, "hit")) == naive.line_is_clear(rows, at, monster, "#")
                assert bool(events(turns, "teleport")) == (at in spots)
                assert at in spots or bool(events(turns, "attack")) == bool(events(turns, "hit"))
                outcomes.add(at in spots)
    assert outcomes == {True, False}


def test_the_same_seed_gives_the_same_run_and_nobody_shares_a_cell():
    rng = random.Random(1)
    rows = ["".join(rng.choices(".#~", (8, 1, 1), k=15)) for _ in range(12)]
    player, *cells = rng.sample(naive.floor_cells(rows), 19)
    setup = {"player": player, "monsters": list(zip(list(KINDS) * 3, cells, strict=True))}
    runs = [chase(grid_of(rows), "LAUARADA" * 3, seed=seed, **setup) for seed in (3, 3, 4)]
    assert runs[0] == runs[1] != runs[2]
    for turn in runs[0]:
        everyone = [turn.player, *(each.at for each in turn.monsters if each.hp)]
        assert len(set(everyone)) == len(everyone) and all(naive.is_floor(rows, *at) for at in everyone)


def test_a_new_state_and_kind_can_be_added_from_outside(request):
    request.addfinalizer(lambda: (STATES.pop("nap"), KINDS.pop("dozer")))
    calls = []

    @rogue_path.register_state("nap")
    class Nap(State):
        def enter(self, world, monster):
            calls.append("enter")

        def update(self, world, monster):
            calls.append("update")

        def exit(self, world, monster):
            calls.append("exit")

    @rogue_path.register_kind("dozer")
    class Dozer(Kind):
        def moving_state(self, world, monster):
            return "nap" if monster.hp == 5 else "chase"

    turns = chase(parse("@....M"), "..A", 3, kind="dozer")
    assert calls == ["enter", "update", "update", "exit"]
    assert places(turns) == [(5, 0), (5, 0), (5, 0), (4, 0)]


@pytest.mark.parametrize("drawn", ["S.G", "@.M", "S.M", "@.S", "G.M", "@.G"])
def test_any_map_with_two_markers_can_be_chased_on(drawn):
    assert chase(parse(drawn))[-1].hp == 0


@pytest.mark.parametrize(("gap", "state"), [(10, "chase"), (11, "idle")])
def test_a_mob_sees_ten_cells(gap, state):
    for player in ((gap, 0), (0, gap), (gap, 3)):
        hunt = Chase(grid_of(["." * 12] * 12), player=player, monsters=[("mob", (0, 0))], rules="ragnarok")
        assert hunt.turn.monsters[0].state == state


@pytest.mark.parametrize(
    ("gap", "options", "hits"),
    [
        (9, {}, 1),
        (10, {}, 1),
        (11, {}, 0),
        (4, {"attack_range": 3}, 1),
        (5, {"attack_range": 3}, 0),
        (10, {"rules": rogue_path.Rules(area_size=9)}, 0),
    ],
)
def test_the_player_hits_as_far_as_the_range(gap, options, hits):
    assert len(events(chase(parse("@" + "." * (gap - 1) + "M"), "A", 1, **options), "hit")) == hits


def test_the_player_hits_the_nearest_monster_that_lives():
    turns = chase(parse("M~~@~M"), "A" * 6, 6)
    assert [event["monster"] for event in events(turns, "hit")] == [1] * 5 + [0]


def test_each_event_is_a_plain_dict_with_its_own_keys():
    fight = chase(parse("@M"), "AAAAA")
    assert fight[1].events == [{"type": "hit", "monster": 0, "hp": 4}, {"type": "attack", "monster": 0, "hp": 9}]
    assert fight[5].events[1:] == [
        {"type": "state", "monster": 0, "from": "flee", "to": "dead"},
        {"type": "death", "monster": 0, "at": (1, 0)},
    ]
    jump = chase(parse("@~M#."), "A", 1, kind="mob")
    assert jump[1].events[1:] == [{"type": "teleport", "monster": 0, "from": (2, 0), "to": (4, 0)}]
    assert all(is_built_in(event) for turn in fight + jump + chase(parse("M#@")) for event in turn.events)
    assert not is_built_in({"type": "howl", "monster": 0})


def test_a_teleport_with_no_free_cell_stays_put():
    assert events(chase(parse("@~M"), "A", 1, kind="mob"), "teleport")[0]["to"] == (2, 0)


def test_nobody_strikes_a_dead_player():
    last = chase(parse("M@M\n.M."))[-1]
    assert (last.number, last.hp) == (4, 0)
    assert last.events == [{"type": "attack", "monster": 0, "hp": 0}, {"type": "death", "monster": None, "at": (1, 0)}]


def test_a_dead_monster_frees_its_cell_and_a_living_one_or_a_wall_does_not():
    turns = chase(parse("#@M#M"), "LRAAAAAR", 8)
    assert [turn.player[0] for turn in turns] == [1] * 8 + [2]


def test_a_monster_is_stuck_at_its_third_visit():
    reports = [(turn.number, turn.events) for turn in chase(parse("M#@")) if turn.events]
    assert reports == [(3, [{"type": "stuck", "monster": 0, "at": (0, 0)}])]


def walk_as_told(monkeypatch, columns):
    """The turns on which a monster that goes to these columns, walled off from the player, is reported stuck."""
    script = iter(columns)

    class Puppet(Kind):
        def move(self, world, monster, target):
            world.move(monster, (next(script), 0))

    monkeypatch.setitem(KINDS, "puppet", Puppet)
    turns = chase(parse("M" + "." * 60 + "#@"), turns=len(columns), kind="puppet")
    return [turn.number for turn in turns if events([turn], "stuck")]


def test_visits_count_for_24_turns(monkeypatch):
    assert walk_as_told(monkeypatch, [0, 0, *range(1, 22), 0]) == [24]
    assert walk_as_told(monkeypatch, [0, 0, *range(1, 23), 0]) == []


def test_a_monster_is_reported_again_only_after_it_has_got_free(monkeypatch):
    assert walk_as_told(monkeypatch, [0, 0, 0, *range(1, 23), 50, 50, 50]) == [3, 28]
    assert walk_as_told(monkeypatch, [0, 0, 0, *range(1, 22), 50, 50, 50]) == [3]


def test_a_monster_whose_target_is_off_the_map_gets_stuck_at_the_edge(monkeypatch):
    class Leaver(Kind):
        def target(self, world, monster):
            return -5, 0

    monkeypatch.setitem(KINDS, "leaver", Leaver)
    turns = chase(parse(".M#@"), turns=6, kind="leaver")
    assert places(turns)[1:] == [(0, 0), (1, 0)] * 3
    assert events(turns, "stuck") == [{"type": "stuck", "monster": 0, "at": (0, 0)}]


def test_a_run_lasts_50_turns_unless_told():
    assert [len(chase(parse("M#@"), **options)) for options in ({}, {"turns": 0}, {"turns": 51})] == [51, 1, 52]


def test_moves_may_be_typed_in_lower_case_and_apart():
    assert chase(PEN, "l, r\tu . a", 6) == chase(PEN, "LRU.A", 6) != chase(PEN, "", 6)


@pytest.mark.parametrize(
    ("name", "good", "bad", "words"),
    [
        ("moves", "A", "B", "'B' is not a move"),
        ("turns", 0, -1, "turns must be at least 0"),
        ("kind", "snow", "sleet", "'sleet' is not a kind"),
        ("seed", -(1 << 64), -(1 << 64) - 1, "seed must be at least"),
        ("attack_range", 1, 0, "attack range must be at least 1"),
        ("monster_range", 1, 0, "range must be at least 1"),
        ("crystal", (3, 0), (4, 0), "off the map"),
        ("lake", (3, 0), (4, 0), "off the map"),
        ("player", (1, 0), (3, 0), "on a wall"),
        ("player", (1, 0), (2, 0), "occupied twice"),
        ("monsters", [("rain", (3, 0))], [("rain", (4, 0))], "off the map"),
        ("monsters", [("rain", (1, 0)), ("rain", (2, 0))], [("rain", (1, 0))] * 2, "occupied twice"),
    ],
)
def test_a_chase_is_refused_just_past_what_it_takes(name, good, bad, words):
    assert chase(parse("@.M#"), **{name: good})[0].hp == 10
    with pytest.raises(RoguePathError, match=words):
        chase(parse("@.M#"), **{name: bad})


def test_a_step_takes_one_move_and_none_after_the_end():
    hunt = Chase(parse("@M"))
    with pytest.raises(RoguePathError, match="one move"):
        hunt.step("LL")
    assert [hunt.step().hp for _ in range(10)] == list(range(9, -1, -1))
    with pytest.raises(RoguePathError, match="is over"):
        hunt.step()


def test_a_state_that_is_not_registered_is_named(monkeypatch):
    class Dreamer(Kind):
        def moving_state(self, world, monster):
            return "dream"

    monkeypatch.setitem(KINDS, "dreamer", Dreamer)
    with pytest.raises(RoguePathError, match="'dreamer' chose the state 'dream'"):
        Chase(parse("@.M"), kind="dreamer")


def test_a_mob_leaves_its_route_as_soon_as_the_player_moves():
    fork = parse("""
.........
.#######.
.#######.
M...@....
""")
    hunt = Chase(fork, kind="mob")
    assert hunt.step().monsters[0].at == (1, 3)
    hunt.world.move(hunt.world.player, (0, 0))
    assert hunt.step().monsters[0].at == (0, 3)


def test_a_teleport_leaves_no_step_to_turn_back_from():
    hunt = Chase(parse("@~M#."), kind="mob")
    assert hunt.step("A").monsters[0].at == (4, 0) and hunt.world.monsters[0].came_from is None


@pytest.mark.parametrize(("drawn", "is_walk"), [("@.\n.M", True), ("@#\n#M", False)])
def test_slipping_between_two_corners_is_no_straight_walk(drawn, is_walk):
    assert Chase(parse(drawn)).world.is_straight_walk((1, 1), (0, 0)) == is_walk


@pytest.mark.parametrize(("rules", "hits"), [("one-click", 1), ("rathena", 1), ("hercules", 2)])
def test_a_mob_teleports_at_the_hit_that_its_rules_say(rules, hits):
    turns = chase(parse("@.~..M"), "AAA", 3, kind="mob", rules=rules)
    assert next(turn.number for turn in turns if events([turn], "teleport")) == hits


@pytest.mark.parametrize("kind", ["mob", "greedy", "storm", "snow"])
def test_a_monster_off_the_floor_steps_off_it(kind):
    turns = chase(grid_of("#####/..~../#####"), turns=1, player=(0, 1), monsters=[(kind, (2, 1))])
    assert places(turns)[1] in ((1, 1), (3, 1))


def test_a_mob_walks_by_its_own_limits():
    grid, short = parse("@......M"), rogue_path.Rules(max_distance=2)
    states = [
        Chase(grid, kind="mob", rules=short.changed(monster_max_distance=n)).turn.monsters[0].state for n in (5, 6)
    ]
    assert states == ["idle", "chase"]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda hunt: pickle.loads(pickle.dumps(hunt))])
def test_a_copy_of_a_chase_goes_on_as_the_original_would_and_leaves_it_alone(duplicate):
    monsters = [(kind, (2 * number, 5)) for number, kind in enumerate(KINDS)]
    hunt = Chase(grid_of(["." * 12] * 6), player=(5, 0), monsters=monsters, seed=3)
    third = list(hunt.run("AL", 3))[-1]
    twin = duplicate(hunt)
    later = list(twin.run("ARA", 9))
    assert hunt.turn == third and list(hunt.run("ARA", 9)) == later and len(later) > 3
