"""What a program can rely on, found out by using Tableside as one would: a fact a line.

It uses only the documented surface, so it runs against any release. To add a release's facts to the list,
run this with that release installed, or first on PYTHONPATH:

    python tests/promise/facts.py | sort -u - tests/promise/released.txt -o tests/promise/released.txt
"""

import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import chdir, closing, contextmanager
from enum import Enum
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner

import referee
from tableside.cli import main

_SAMPLES = Path(__file__).resolve().parents[2] / "samples"
_XGID = "XGID=-BBBDbB----a-------b-beba-:1:1:1:00:5:3:0:7:10"
_FILE = """ 3 point match
 Game 1
 Ann : 0                      Bob : 0
  1) 31: 8/5 6/4              64: 24/18 13/9
  2) Doubles => 2             Takes
  3) 52: ????                 21: 13/11 6/5
  4) Doubles => 4             Drops
      Wins 2 points
"""


def shape(where, value):
    """Each key, with the type of what it holds. A null says only that the key is there."""
    if isinstance(value, dict):
        for key, held in value.items():
            yield from shape(f"{where}.{key}", held)
    elif isinstance(value, list):
        for held in value:
            yield from shape(f"{where}[]", held)
    kinds = {bool: "flag", int: "number", float: "number", str: "text", list: "list", dict: "object"}
    yield f"{where} is {kinds.get(type(value), 'there')}"


def library():
    events = {f"events.{name}": kind for name, kind in vars(referee.events).items() if _is_event(kind)}
    for name, thing in ({name: getattr(referee, name) for name in referee.__all__} | events).items():
        yield from _signature(name, thing)
        if isinstance(thing, dict):
            yield from (f"{name}[{key!r}]" for key in thing)
        if inspect.isclass(thing):
            yield from _members(name, thing)
    match = referee.read_match(_FILE.encode())
    game, situation = match.games[0], referee.parse_situation(_XGID)
    ruling = referee.judge(referee.Position.start(), referee.Roll(3, 1), referee.parse_play("8/5"))
    rulings = (ruling, referee.may_double(situation), referee.game_worth(situation))
    findings = (referee.check_match(match)[0], fair := referee.dice_fairness(match), fair.samples[0])
    parts = (match, match.phase, match.stakes, match.stakes.cube, game, game.result, game.turns[0])
    for returned in (*rulings, *findings, *parts, game.turns[0].kind, game.result.ending):
        yield from _members(type(returned).__name__, type(returned))
    yield from (f"Match.{name}" for name in getattr(match, "__dict__", ()) if name[0] != "_")


def _is_event(kind):
    return inspect.isclass(kind) and kind.__module__.endswith(".events") and kind.__name__[0] != "_"


def _members(name, kind):
    if issubclass(kind, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    if issubclass(kind, ValueError):
        yield f"{name} is a ValueError"
    for ours in (base for base in kind.__mro__ if base.__module__.startswith("referee")):
        for member in (member for member in vars(ours) if member[0] != "_"):
            yield from _signature(f"{name}.{member}", getattr(kind, member))


def _signature(name, thing):
    is_plain_class = inspect.isclass(thing) and not issubclass(thing, Enum | Exception)
    if not (is_plain_class or inspect.isfunction(thing) or inspect.ismethod(thing)):
        yield name
        return
    parameters = list(inspect.signature(thing).parameters.values())
    for place, one in enumerate(parameters):
        if one.name != "self":
            yield f"{name} takes {one.name}" + ("" if one.kind is one.KEYWORD_ONLY else f" in place {place}")
    yield f"{name} needs only ({', '.join(one.name for one in parameters if one.default is one.empty)})"


def flags():
    for name in main.list_commands(None):
        for option in main.get_command(None, name).params:
            for spelling in option.opts + option.secondary_opts if isinstance(option, click.Option) else ():
                yield f"tableside {name} {spelling}" + ("" if option.is_flag else " VALUE")
                for choice in getattr(option.type, "choices", ()):
                    yield f"tableside {name} {spelling} {getattr(choice, 'value', choice)}"


def commands():
    Path("m.mat").write_text(_FILE)
    shutil.copy(_SAMPLES / "valid.jpg", "photo.jpg")
    shutil.copy(_SAMPLES / "demo.mp4", "demo.mp4")
    for line in (
        "plays start 31 --json",
        "plays nonsense 31",
        "rule start 65 24/18 --json",
        "rule start 65 24/13 --json",
        f"rule {_XGID} --double --worth --rules money --json",
        "check m.mat missing.mat --json",
        "check --nonsense",
        "import m.mat missing.mat --data d --json",
        "matches --data d --json",
        "export 1 --data d --format json",
        "export --data d -o out.csv",
        "export 9 --data d",
        "read photo.jpg missing.jpg --on-roll light --light-home near-right --json",
        "read photo.jpg --roller near --annotate -o seen",
        "rolls photo.jpg --json",
        "transcribe demo.mp4 --length 3 --light Ann --dark Bob --data d -o out.mat --json",
    ):
        result = CliRunner().invoke(main, line.split())
        yield f"tableside {line} exits {result.exit_code}"
        printed = [result.stdout] if "--format" in line else result.stdout.splitlines() * ("--json" in line)
        for text in printed:
            yield from shape(f"tableside {line.split()[0]}: ", json.loads(text))
    columns = Path("out.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    yield f"CSV begins {','.join(columns[:12])}"  # Later columns may be added.
    yield from (f"--annotate writes {path.name}" for path in Path("seen").iterdir())


class _RouteProbe:
    def __init__(self, host):
        self.facts, self._host = [], host

    def ask(self, method, path, body=None, about=""):
        headers = {} if isinstance(body, bytes) else {"Content-Type": "application/json"}
        with closing(HTTPConnection(self._host, timeout=120)) as connection:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            response = connection.getresponse()
            content, kind = response.read(), response.headers.get_content_type()
        self.facts.append(f"{method} {path}{about} gives {response.status} {kind if content else ''}".strip())
        route = f"{method} {re.sub(r'[?].*', '', re.sub(r'/[a-z-]*[0-9][0-9a-z-]*', '/N', path))}: "
        if seen := response.headers["Tableside-Seen"]:
            self.facts += shape(route, json.loads(seen) | {"version": response.headers["Tableside-Version"]})
        if kind == "application/json":
            self.facts += shape(route, answer := json.loads(content))
            return answer
        return content

    def start(self, **settings):
        self._steps = 0
        self._id = self.ask("POST", "/api/matches", {"names": ["Ann", "Bob"], "length": 3, **settings})["id"]

    def act(self, action, **details):
        """Gives the keys of the match's entries."""
        self._steps += 1
        step, match = f" (step {self._steps:02}, {action})", self.ask("GET", "/api/table")["match"]
        body = {"revision": match["revision"], "action": action, **details}
        self.ask("POST", f"/api/matches/{self._id}/actions", body, step)
        match = self.ask("GET", f"/api/matches/{self._id}")
        keys = [entry["key"] for game in match["games"] for entry in game["entries"]]
        self.facts.append(f"match {self._id}{step}: {match['score']}, {len(keys)} entries")
        self.ask("GET", "/api/scoreboard")
        return keys


@contextmanager
def _serving():
    command = [sys.executable, "-m", "tableside", "serve", "--port", "0", "--no-browser", "--data", "live"]
    home = {"PYTHONPATH": str(Path(referee.__file__).parents[1])}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | home) as server:
        try:
            yield _RouteProbe(re.search(r"http://([\d.:]+)/", server.stdout.readline())[1])
        finally:
            server.kill()


def routes():
    with _serving() as client:
        client.ask("GET", "/", about=" with no match")
        case = client.ask("POST", "/api/position", {"text": _XGID})
        case = {key: case[key] for key in ("checkers", "player", "length", "score", "cube", "owner")}
        client.ask("POST", "/api/ruling", case | {"dice": "65", "play": "6/off 5/off"})
        _by_hand(client, case)
        _by_camera(client)
        client.ask("POST", "/api/imports", _FILE.encode())
        client.ask("POST", "/api/imports", _FILE.encode(), " again")
        client.ask("POST", "/api/imports", b"nonsense", " of nonsense")
        for game in client.ask("GET", "/api/matches/4")["games"]:
            for entry in game["entries"]:
                client.ask("GET", f"/api/matches/4/entries/{entry['key']}?dice=65")
        client.ask("POST", "/api/matches/1/resume", {})
        client.ask("POST", "/api/matches/1/actions", {"revision": 0, "action": "undo"}, " too late")
        pages = "/ /setup /camera /matches /matches/1 /matches/9 /ruling /ruling?match=4&entry=play-1 /dice"
        pages += (
            " /dice?match=1 /scoreboard /scoreboard?overlay /api/table?after=0 /api/matches/9 /api/cameras"
        )
        for page in [*pages.split(), *(f"/matches/1/export.{kind}" for kind in ("mat", "csv", "json"))]:
            client.ask("GET", page)
        client.ask("DELETE", "/api/matches/4")
    return client.facts


def _by_hand(client, case):
    client.start(rules={"beavers": True}, length=0, score=[0, 0], post_crawford=False, mode="tapped_plays")
    client.act("opening", dice=[3, 1])
    client.act("play", player=0, play="8/5 6/4")
    client.act("replay")
    client.act("play", player=0, play="8/5 6/5")
    client.act("roll", player=1, dice=[6, 4])
    client.act("play", player=1, play="24/18")
    client.act("stand")
    client.act("take", player=0)
    client.act("double", player=0)
    keys = client.act("take", player=1)
    client.act("correct", entry=keys[-1], answer="pass")
    client.act("undo")
    client.act("correct", entry=keys[0], dice=[4, 2], play="8/4 6/4")
    client.act("correct", entry=keys[0], play="24/20 24/22")
    client.act("position", **case)
    client.act("resign", player=0, win=2)
    result = client.ask("GET", "/api/matches/1")["games"][0]["entries"][-1]["key"]
    client.act("correct", entry=result, winner=0, points=2)
    client.act("opening", dice=[1, 2])
    client.act("play", player=1, play="13/10")
    client.act("double", player=0)
    client.act("beaver", player=1)
    client.act("roll", player=0, dice=[6, 5])
    keys = client.act("play", player=0, play="24/13")
    client.act("strike", entry=keys[-1])
    client.act("adjust", names=["Cy", "Di"], mode="hands_free", silent=False)
    client.start(rules={"premature_rolls": "opponent_chooses"})
    client.act("opening", dice=[3, 1])
    client.act("roll", player=1, dice=[6, 4])
    client.act("play", player=0, play="8/5 6/5")
    for question in client.ask("GET", "/api/matches/2")["questions"]:
        client.act("answer", question=question["id"], choice=0)


def _by_camera(client):
    client.ask("GET", "/api/picture", about=" with no camera")
    client.ask("POST", "/api/camera", {"source": "phone", "phone": "a"})
    cocked = (_SAMPLES / "cocked.jpg").read_bytes()
    client.ask("POST", "/api/frames?phone=b", cocked)
    deadline = time.monotonic() + 120
    # On a busy machine the first look lasts so long that dice seen after it count as another throw.
    while not client.ask("GET", "/api/table")["camera"]["board_found"]:
        assert time.monotonic() < deadline, "the board was never found"
        client.ask("POST", "/api/frames?phone=a", cocked)
        time.sleep(0.1)
    client.start(mode="rolls_only")
    while not (call := client.ask("GET", "/api/table")["match"]["call"]):
        assert time.monotonic() < deadline, "the cocked die was never called"
        client.ask("POST", "/api/frames?phone=a", cocked)
        time.sleep(0.1)
    client.ask("GET", "/api/picture")
    client.ask("GET", call["photo"])
    client.ask("GET", f"/api/matches/3/entries/{call['entry']}")
    client.act("overrule")
    client.ask("POST", "/api/corners", {"corners": [[9, 9], [900, 9], [900, 500], [9, 500]]})
    client.ask("POST", "/api/camera", {"source": ""})


def all_facts():
    with TemporaryDirectory() as folder, chdir(folder):
        return {*library(), *flags(), *commands(), *routes()}


if __name__ == "__main__":
    print(*sorted(all_facts()), sep="\n")
