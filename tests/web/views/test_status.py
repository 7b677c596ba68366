from web.ports.camera import CameraState


def test_with_phones_shut_out_the_table_says_so_and_not_to_wake_the_phone(site):
    site.host.pairing = None
    site.table.show_camera(CameraState("phone", "a phone", "Wake the phone."))

    assert site.get("/api/table").json["camera"]["problem"].startswith("Phones are not allowed.")
