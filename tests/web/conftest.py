from contextlib import contextmanager
from copy import copy

import pytest

from referee.store.store import Store
from tableside.app import assembled
from tableside.host.servers import Servers
from tableside.live.saved_state import SavedState
from tests.scripted import ScriptedWatcher
from web.serving.pairing import Pairing


class Site:
    """A dashboard on a real table and store, used as its pages use it."""

    def __init__(self, parts, watcher, host):
        self.app, self.matches, self.table, self.camera = parts.app, parts.matches, parts.table, parts.camera
        self.tables, self.videos = parts.tables, parts.videos
        self.watcher, self.host, self.pairing = watcher, host, host.pairing
        self.client = self.app.test_client()
        self.get, self.post = self.client.get, self.client.post

    def at(self, table_id):
        """The same dashboard, as the pages of that table use it."""
        site, running = copy(self), self.tables.one(table_id)
        site.table, site.camera, site.watcher = running.table, running.camera, running.table.watcher

        def about_it(ask):
            return lambda path, **request: ask(
                f"{path}{'&' if '?' in path else '?'}table={table_id}", **request
            )

        site.get, site.post = about_it(self.client.get), about_it(self.client.post)
        return site

    def add_table(self, name=""):
        response = self.post("/api/tables", json={"name": name})
        assert response.status_code == 201, response.json
        return self.at(response.json["id"])

    def start(self, **settings):
        response = self.post("/api/matches", json={"names": ["", ""], "length": 5, **settings})
        assert response.status_code == 201, response.json
        return response.json["id"]

    @property
    def match(self):
        return self.get("/api/table").json["match"]

    @property
    def entries(self):
        return [entry for game in self.match["games"] for entry in game["entries"]]

    def attempt(self, action, **details):
        match = self.match
        body = {"revision": match["revision"], "action": action, **details}
        return self.post(f"/api/matches/{match['id']}/actions", json=body)

    def act(self, action, **details):
        response = self.attempt(action, **details)
        assert response.status_code == 200, response.json

    def play(self, *turns):
        """Each turn is like "31 8/5 6/5", or only "31". In an opening roll Light's die comes first."""
        for turn in turns:
            dice, _, play = turn.partition(" ")
            action = "opening" if self.match["phase"] == "opening" else "roll"
            self.act(action, player=self.match["on_turn"], dice=[int(die) for die in dice])
            if play:
                self.act("play", player=self.match["on_turn"], play=play)

    def open(self, entry, query=""):
        return self.get(f"/api/matches/{self.match['id']}/entries/{entry['key']}{query}").json

    def see(self, *sightings):
        self.watcher.show(self.table, *sightings)


@contextmanager
def site_in(folder):
    watcher, saved = ScriptedWatcher(), SavedState(folder)
    host = Servers(folder, saved, 0)
    host.pairing = Pairing(folder)
    with Store(folder, exclusive=True) as store, assembled(folder, store, watcher, saved, host) as parts:
        yield Site(parts, watcher, host)


@pytest.fixture
def site(tmp_path):
    with site_in(tmp_path) as site:
        yield site
