"""The phone's page, with a canvas for its camera, which is turned, muted and cut off as a phone's is."""

import cv2
import numpy as np
from playwright.sync_api import expect

from tableside.app import running
from tests.scripted import ScriptedWatcher, eventually

# The sensor sees a white mark in its top left corner. A browser stands each frame upright for the screen.
PHONE = """
window.orientation = 0;
window.opened = 0;
window.isMuted = false;
navigator.mediaDevices.getUserMedia = async () => {
  const canvas = document.createElement("canvas");
  const draw = () => {
    [canvas.width, canvas.height] = orientation % 180 ? [160, 90] : [90, 160];
    const context = canvas.getContext("2d");
    context.fillRect(0, 0, 160, 160);
    context.setTransform(new DOMMatrix().translate(canvas.width / 2, canvas.height / 2).rotate(-orientation));
    context.fillStyle = "white";
    context.fillRect(-45, -80, 30, 30);
  };
  draw();
  setInterval(draw, 50);
  const stream = canvas.captureStream();
  Object.defineProperty(stream.getVideoTracks()[0], "muted", { get: () => isMuted });
  opened += 1;
  return stream;
};
"""


def test_phone_sends_the_same_picture_through_turns_a_muting_and_a_drop(launch, tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        page = launch()(f"{dashboard.url}static/icon.svg")
        page.add_init_script(PHONE)
        page.goto(f"{dashboard.url}camera")
        status, sent = page.locator("#camera-status"), []

        def receive(jpeg, _):
            image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
            sent.append((image.shape, bool(image[:25, :25].min() > 200)))

        def wait_for_frames():
            wanted = len(sent) + 3
            eventually(lambda: len(sent) >= wanted)

        dashboard.camera.receive = receive
        page.get_by_role("button", name="Start the camera").click()
        for angle in (0, 90, -90, 180):
            page.evaluate("angle => { orientation = angle; }", angle)
            wait_for_frames()

        page.evaluate("isMuted = true")
        expect(status).to_contain_text("paused its camera")
        before = len(sent)
        page.wait_for_timeout(500)
        assert len(sent) == before
        page.evaluate("isMuted = false")
        wait_for_frames()
        assert page.evaluate("opened") == 2

        page.context.set_offline(True)
        expect(status).to_contain_text("Trying again")
        page.context.set_offline(False)
        expect(status).to_contain_text("Sending")

    assert set(sent) == {((160, 90), True)}


def test_the_chosen_lens_films_and_is_remembered_until_it_is_gone(launch, tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        fakes = ("--use-fake-device-for-media-stream=device-count=3", "--use-fake-ui-for-media-stream")
        page = launch(*fakes)(f"{dashboard.url}camera", permissions=["camera"])
        dashboard.camera.receive = lambda *_: None

        def films_through(lens):
            label = "document.querySelector('video').srcObject?.getVideoTracks()[0].label"
            eventually(lambda: page.evaluate(label) == lens)
            expect(page.locator("#lens option:checked")).to_have_text(lens)

        def start_again():
            page.reload()
            page.get_by_role("button", name="Start the camera").click()

        page.get_by_role("button", name="Start the camera").click()
        films_through("fake_device_0")
        page.get_by_label("Lens").select_option(label="fake_device_2")
        films_through("fake_device_2")
        start_again()
        films_through("fake_device_2")
        page.evaluate("localStorage.setItem('tableside.lens', 'gone')")
        start_again()
        films_through("fake_device_0")
