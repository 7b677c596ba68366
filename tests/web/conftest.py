import pytest

from referee.record.store import Store
from tableside.camera import LiveCamera
from tableside.dashboard import background_work
from tableside.memory import Memory
from tableside.photo_reader import read_sent_photo
from tableside.table import Table
from tests.scripted import ScriptedWatcher
from web.app import create_app
from web.pairing import Pairing


class Site:
    """A dashboard on a real table and store, used as its pages use it."""

    def __init__(self, store, folder):
        self.watcher, self.pairing, memory = ScriptedWatcher(), Pairing(folder), Memory(folder)
        self.table = Table(store, self.watcher, memory)
        self.camera = LiveCamera(self.table, memory)
        self.app = create_app(self.table, self.camera, self.pairing, read_photo=read_sent_photo)
        self.client = self.app.test_client()
        self.get, self.post = self.client.get, self.client.post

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


@pytest.fixture
def site(tmp_path):
    with Store(tmp_path, exclusive=True) as store:
        site = Site(store, tmp_path)
        with background_work(site.app, tmp_path, store, site.table):
            yield site
        site.camera.close()
