"""Cameras for Chromium: one that plays a file, and one whose frames a test hands it."""

from base64 import b64encode

from tests.browser.conftest import ONLY_HERE, QUIET, chromium_path

BY_HAND = """
const scene = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
let frame = null;
window.showFrame = async (base64) => {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  frame = await createImageBitmap(new Blob([bytes]));
  scene.getContext("2d").drawImage(frame, 0, 0);
};
setInterval(() => frame && scene.getContext("2d").drawImage(frame, 0, 0), 50);
if (navigator.mediaDevices) navigator.mediaDevices.getUserMedia = async () => scene.captureStream();
"""


def launch_with_film(browser_type, film):
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    arguments = [*QUIET, *ONLY_HERE, *fake, f"--use-file-for-fake-video-capture={film}"]
    return browser_type.launch(executable_path=chromium_path(), args=arguments)


class HandFedCamera:
    def __init__(self, page):
        self.page = page
        page.add_init_script(BY_HAND)

    def play(self, frames):
        for frame, seconds in frames:
            self.page.evaluate("(frame) => showFrame(frame)", b64encode(frame).decode())
            self.page.wait_for_timeout(1000 * seconds)

    def rest(self, frames):
        """Plays them, and waits until the server has looked at the last."""
        self.play(frames[:-1])
        with self.page.expect_response("**/camera/look/**", timeout=30_000) as answer:
            self.play(frames[-1:])
        return answer.value
