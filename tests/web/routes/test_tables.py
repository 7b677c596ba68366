import shutil
from pathlib import Path

import pytest

from tests.scripted import IMAGE, board, eventually, throw
from tests.web.conftest import site_in
from tests.web.test_roles import Phone
from vision.sources import encode_jpeg
from web.ports.camera import CameraState

PAGE = {"Sec-Fetch-Dest": "document", "Sec-Fetch-Site": "same-origin"}
JPEG = encode_jpeg(IMAGE)


def listed(site):
    return [(each["id"], each["name"], each["match"]) for each in site.get("/api/tables").json["tables"]]


def test_there_is_one_table_to_begin_with(site):
    assert site.get("/api/tables").json == {"tables": [{"id": 1, "name": "Table 1", "match": None}]}


def test_each_table_has_its_own_match_and_a_route_with_no_table_means_the_first(site):
    window = site.add_table("By the window")
    site.start(names=["Ann", "Bo"]), window.start(names=["Cy", "Di"])

    window.play("31 8/5 6/5")

    assert listed(site) == [(1, "Table 1", 1), (2, "By the window", 2)]
    assert (site.match["revision"], window.match["revision"]) == (0, 2)
    assert "Cy" in window.get("/api/scoreboard").text
    assert "Cy" not in site.get("/api/scoreboard").text


def test_each_table_follows_its_own_camera_and_keeps_its_own_pictures(site):
    second = site.add_table()
    site.start(mode="rolls_only"), second.start(mode="rolls_only")

    for shown in ((board(), board()), (throw(3, 1), throw(6, 5))):
        site.see(shown[0]), second.see(shown[1])

    assert [sorted(each.table.now.match.throws[0].event.values) for each in (site, second)] == [
        [1, 3],
        [5, 6],
    ]
    site.table.flush(), second.table.flush()
    assert [len(site.matches.store.attachments(match, "sightings/")) for match in (1, 2)] == [1, 1]


def test_a_second_phone_at_another_table_does_not_push_the_first_out(site):
    second = site.add_table()
    for table, phone in ((site, "a"), (second, "b")):
        table.post("/api/camera", json={"source": "phone", "phone": phone})

    assert site.post("/api/frames?phone=a", data=JPEG).status_code == 200
    assert second.post("/api/frames?phone=b", data=JPEG).status_code == 200
    assert second.post("/api/frames?phone=a", data=JPEG).status_code == 409


def test_a_thirteenth_table_is_refused(site):
    for _ in range(11):
        site.add_table()

    refused = site.post("/api/tables", json={"name": "One more"})

    assert (refused.status_code, refused.json["code"], len(listed(site))) == (422, "tables.too_many", 12)


@pytest.mark.parametrize(("name", "status"), [("table 1", 422), ("x" * 41, 400), ("a\0", 400), (7, 400)])
def test_a_name_that_is_taken_or_unfit_is_refused(site, name, status):
    assert (site.post("/api/tables", json={"name": name}).status_code, len(listed(site))) == (status, 1)


@pytest.mark.parametrize("table", ["2", "0", "", "one", "-1", "9" * 5000])
def test_a_table_that_is_not_there_is_not_found(site, table):
    assert site.get("/api/table", query_string={"table": table}).json["code"] == "tables.unknown"
    assert site.get("/setup", query_string={"table": table}).status_code == 404


def test_a_match_is_at_one_table_at_most(site):
    second = site.add_table()
    match_id = site.start()

    refused = second.post(f"/api/matches/{match_id}/resume")
    assert (refused.status_code, second.match) == (409, None)

    site.start()
    assert second.post(f"/api/matches/{match_id}/resume").status_code == 200
    assert listed(site) == [(1, "Table 1", 2), (2, "Table 2", 1)]


def test_a_removed_table_leaves_its_match_to_be_played_on_elsewhere(site, tmp_path):
    second = site.add_table()
    match_id = second.start()
    second.play("31 8/5 6/5")
    phone = Phone(site, "table", 2)

    assert site.client.delete("/api/tables/2").status_code == 200

    assert second.get("/api/table").status_code == 404
    assert list(tmp_path.glob("*-2*")) == []
    assert site.post(f"/api/matches/{match_id}/resume").status_code == 200
    assert site.match["revision"] == 2
    site.add_table()
    assert phone.ask("GET /api/table").status_code == 401


def test_the_first_table_stays(site):
    site.add_table()

    assert site.client.delete("/api/tables/1").json["code"] == "tables.first_stays"


def test_a_copy_of_the_folder_made_in_mid_play_resumes_every_table(tmp_path):
    with site_in(tmp_path / "before") as site:
        tables = [site, site.add_table("Bar"), site.add_table()]
        site.post("/api/tables/1", json={"name": "Final"})
        for table, turn in zip(tables, ("31 8/5 6/5", "42", "65 24/13"), strict=True):
            table.start()
            table.play(turn)
        tables[2].post("/api/camera", json={"source": "phone", "phone": "c"})
        shown, links = [table.match for table in tables], site.pairing.links("", 3)
        shutil.copytree(tmp_path / "before", tmp_path / "after")

    with site_in(tmp_path / "after") as site:
        site.tables.open_cameras()

        assert listed(site) == [(1, "Final", 1), (2, "Bar", 2), (3, "Table 3", 3)]
        assert [site.at(number).match for number in (1, 2, 3)] == shown
        assert site.pairing.links("", 3) == links
        assert site.at(3).post("/api/frames?phone=c", data=JPEG).status_code == 200


def test_a_camera_that_cannot_be_opened_at_the_start_keeps_no_other_table_from_its_own(tmp_path):
    (tmp_path / "table-2.json").write_text('{"source": "no address"}')
    (tmp_path / "table-3.json").write_text('{"source": "phone"}')
    with site_in(tmp_path) as site:
        site.tables.open_cameras()

        assert [each.table.now.camera.source for each in site.tables.all()] == ["", "", "phone"]


def test_the_releases_table_and_phones_are_the_first_tables(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "tableside" / "written_by_0_1" / "table.json", tmp_path)
    (tmp_path / "pairing-key").write_text("players")
    with site_in(tmp_path) as site:
        kept = site.tables.one(1).saved.now
        site.add_table()
        phone = Phone(site, "table")

        assert site.pairing.player_key == "players"
        assert [each["id"] for each in phone.ask("GET /api/tables").json["tables"]] == [1]
        assert kept.source and site.tables.one(1).saved.now == kept


def test_news_at_any_table_ends_the_wait_for_all(site):
    second = site.add_table()
    versions = [site.tables.wait("", 0)]
    assert site.tables.wait(versions[0], 0) == versions[0]

    for change in (second.start, lambda: site.tables.rename(2, "Bar"), lambda: site.tables.remove(2)):
        change()
        versions.append(site.tables.wait(versions[-1], 60))

    assert len(set(versions)) == 4


def test_a_table_whose_vision_fails_disturbs_no_other_and_comes_back(site):
    second = site.add_table()
    second.watcher.sighting = None
    for table in (site, second):
        table.start()
        table.post("/api/camera", json={"source": "phone", "phone": "a"})

    def film():
        return all(table.post("/api/frames?phone=a", data=JPEG) for table in (site, second))

    eventually(lambda: film() and second.table.now.camera.mishap and site.table.now.camera.board_found)
    assert (site.table.now.camera.mishap, second.table.now.camera.board_found) == (None, False)

    second.watcher.sighting = board()
    eventually(lambda: film() and second.table.now.camera.board_found)


def test_with_one_table_no_address_names_it(site):
    assert site.get("/setup", headers=PAGE).status_code == 200
    assert "table=" not in site.get("/setup").text


def test_a_page_keeps_to_the_table_of_the_page_that_it_was_opened_from(site):
    site.add_table()

    def led_to(path, referrer):
        return site.get(path, headers=PAGE | {"Referer": f"http://localhost{referrer}"}).location

    assert led_to("/matches?player=A+B", "/?table=2") == "/matches?player=A+B&table=2"
    assert led_to("/setup", "/director") == "/setup?table=1"
    assert led_to("/setup?table=1", "/?table=2") is None
    assert led_to("/?table=2", "/?table=1") == "/setup?table=2"


def test_the_page_of_a_match_that_is_at_a_table_is_that_tables(site):
    match_id = site.add_table().start()

    assert site.get(f"/matches/{match_id}?table=1", headers=PAGE).location == f"/matches/{match_id}?table=2"


def test_the_directors_code_is_hidden_at_every_table_while_one_is_silent(site):
    site.add_table().start(silent=True)

    assert site.pairing.director_key not in site.get("/setup").text


def test_two_tables_cannot_have_the_same_webcam(site):
    second = site.add_table()
    site.table.show_camera(CameraState("0"))

    assert second.post("/api/camera", json={"source": "0"}).json["code"] == "camera.at_another_table"


def test_each_page_says_which_table_it_is_and_only_with_several(site):
    pages = ("/setup", "/camera", "/matches", "/ruling", "/dice", "/videos", "/scoreboard")
    assert not any("this-table" in site.get(page).text for page in pages)

    second = site.add_table("<Bar>")

    for page in pages:
        assert "&lt;Bar&gt; · Tableside</title>" in second.get(page).text
        assert 'id="this-table"' in second.get(page).text


def test_an_unnamed_table_cannot_take_the_name_of_another(site):
    site.add_table("Table 3")
    assert site.post("/api/tables", json={"name": ""}).json["code"] == "tables.name_taken"
