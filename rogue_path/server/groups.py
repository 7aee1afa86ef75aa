"""The atcommands that an ordinary player may use."""

from collections import defaultdict
from dataclasses import dataclass, field

from rogue_path.formats.athena.libconfig import read_config
from rogue_path.formats.athena.yaml_db import Database, read_body
from rogue_path.server.checkout import Checkout


@dataclass
class _PlayerGroup:
    name: str = ""
    grants: dict[str, bool] = field(default_factory=dict)
    """Whether the group has each command or permission that it names."""
    parents: list[str] = field(default_factory=list)


def players_may_use(checkout: Checkout, *commands: str) -> bool:
    """Whether group 0 has any of the commands, itself or by a group that it inherits."""
    groups = _yaml_groups(checkout) if checkout.files.has("conf/groups.yml") else _libconfig_groups(checkout)
    unseen = {group.name: group for group in groups.values()}
    waiting, grants = [groups["0"]] if "0" in groups else [], dict[str, bool]()
    for group in waiting:
        grants = group.grants | grants
        waiting += [unseen.pop(name) for name in group.parents if name in unseen]
    return any(map(grants.get, (*commands, "all_commands")))


def _yaml_groups(checkout: Checkout) -> dict[str, _PlayerGroup]:
    groups: dict[str, _PlayerGroup] = defaultdict(_PlayerGroup)
    for _, entry in read_body(checkout.files, Database("conf/groups.yml", "PLAYER_GROUP_DB"), checkout.mode):
        group = groups[str(entry.fields().get("Id"))]
        group.name = str(entry.fields().get("Name", group.name))
        for key in ("Commands", "Permissions"):
            group.grants |= {name.lower(): str(it).lower() == "true" for name, it in entry.child(key).fields().items()}
        group.parents += [name for name, it in entry.child("Inherit").fields().items() if str(it).lower() == "true"]
    return groups


def _libconfig_groups(checkout: Checkout) -> dict[str, _PlayerGroup]:
    files, file, groups = checkout.files, "conf/groups.conf", dict[str, _PlayerGroup]()
    for entry in read_config(files, file).members_of("groups") if files.has(file) else ():
        # A command may have a pair of values, for use on oneself and on others.
        named = (*entry.members_of("commands"), *entry.members_of("permissions"))
        grants = {str(each.key).lower(): [*each.members, each][0].value is True for each in named}
        parents = [str(each.value) for each in entry.members_of("inherit")]
        groups.setdefault(str(entry.get("id")), _PlayerGroup(str(entry.get("name")), grants, parents))
    return groups
