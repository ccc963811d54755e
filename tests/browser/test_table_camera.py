"""A phone as the table camera, on rendered video. It proposes, and a pad confirms."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import plain_http_url
from tests.support.cameras import SteppedCamera, expect_on_pad, launch_with_film
from tests.support.filming import FilmedTray, jpeg
from tests.support.running import ApiClient, Server, free_port


def answer(pad, label):
    pad.tap(pad.page.locator("#notice").get_by_role("button", name=label))


def in_dialog(pad, *names):
    pad.outwait_double_tap()
    for name in names:
        pad.tap(pad.page.get_by_role("dialog").get_by_role("button", name=words(name)))


def words(name):
    return re.compile("^" + name.replace(" ", r"\s"))


def expect_throws(pad, *throws):
    """Expect the list of throws, each as it is named: its dice, and what was kept."""
    buttons = pad.page.get_by_role("list", name="This turn’s throws").get_by_role("button")
    expect(buttons).to_have_count(len(throws))
    for place, throw in enumerate(throws):
        expect(buttons.nth(place)).to_have_accessible_name(words(f"Change the throw {throw}$"))


@pytest.fixture
def start_camera(open_screen, api):
    """Starts a table camera over an empty tray. Returns the game, the phone and the tray."""

    def start_camera(game=None, **options):
        game, tray = game or api.start(rules="farkle"), FilmedTray()
        filming = open_screen(fake_clock=True, **options)
        filming.camera = SteppedCamera(filming)
        filming.page.goto(f"{game}camera/")
        filming.tap("Start the camera")
        filming.camera.rest(tray.still())
        return game, filming, tray

    return start_camera


@pytest.fixture
def table(start_camera, open_screen):
    """A game under a camera. Gives the game, a pad, the tray, and the function that films."""
    game, filming, tray = start_camera()
    return game, open_screen(game, fake_clock=True), tray, filming.camera.rest


@pytest.fixture
def chromium_over_a_throw(chromium, tmp_path):
    """A browser whose own camera shows 1 2 4 5 5 5.

    Nothing moves, since it films in real time: a busy machine would make rolling dice seem at rest.
    """
    film = tmp_path / "throw.mjpeg"
    film.write_bytes(jpeg(FilmedTray().lay("124555").picture()))
    with launch_with_film(chromium.browser_type, film) as browser:
        yield browser


def test_the_browser_s_own_camera_is_read(chromium_over_a_throw, open_screen, api):
    game = api.start(rules="farkle")
    phone = open_screen(f"{game}camera/", browser=chromium_over_a_throw)
    phone.tap("Start the camera")
    phone.link("Keep score on this phone too")
    phone.tap("Bank 600")
    phone.sent()
    assert api.turns(game) == ["124555>1555 bank"]


def test_a_film_of_whole_turns_takes_one_tap_a_turn(start_camera, api):
    game, phone, tray = start_camera()
    film = phone.camera.rest
    phone.link("Keep score on this phone too")
    phone.take_tap_count()
    # Åsa leaves her keep lying, sets the next aside, gets hot dice and banks.
    film(tray.throw("124555") + tray.still(1.5))
    film(tray.pick_up("24") + tray.still(1.5) + tray.throw("13") + tray.still(1.5))
    film(tray.set_aside("1") + tray.still(1.5))
    film(tray.pick_up("3") + tray.throw("5") + tray.still(1.5))
    film(tray.pick_up() + tray.throw("223444") + tray.still())
    phone.tap("Bank 1 150")
    phone.sent()
    # Bo rests his hand on the dice, and then throws nothing.
    film(tray.pick_up() + tray.throw("123346") + tray.still(1.5))
    film(tray.still(3, hand=(-1, 3)) + tray.still(1.5))
    film(tray.pick_up("23346") + tray.throw("23466") + tray.still())
    phone.shows("Nothing scores")
    phone.tap("Zilch")
    phone.sent()
    film(tray.pick_up() + tray.throw("111236") + tray.still())
    phone.tap("Bank 1 000")
    phone.sent()
    assert phone.take_tap_count() == 3
    assert api.turns(game) == [
        "124555>1555 13>1 5>5 223444>444 bank",
        "123346>1 23466",
        "111236>111 bank",
    ]


def test_dice_that_are_put_down_for_the_next_player_are_not_their_throw(table, api):
    game, pad, tray, film = table
    film(tray.throw("124555") + tray.still())
    pad.tap("Bank 600")
    film(tray.pick_up() + tray.throw("111523") + tray.still())
    film(tray.pick_up() + tray.throw("223445") + tray.still())
    pad.shows("All the dice were thrown again. Did Bo throw 2 2 3 4 4 5?")
    answer(pad, "Yes, use it instead")
    pad.tap("Bank 50")
    pad.sent()
    assert api.turns(game) == ["124555>1555 bank", "223445>5 bank"]


def test_dice_that_are_swept_together_are_no_throw(table, api):
    game, pad, tray, film = table
    film(tray.throw("111523") + tray.still())
    pad.tap("Bank 1 050")
    film(tray.set_aside("111523") + tray.still())
    expect_throws(pad, "1 1 1 2 3 5, Not a throw")
    expect_on_pad(pad, "")
    film(tray.pick_up() + tray.throw("223445") + tray.still())
    expect_throws(pad, "2 2 3 4 4 5, Kept 5")
    pad.tap("Bank 50")
    pad.sent()
    assert api.turns(game) == ["111235>1115 bank", "223445>5 bank"]


def test_a_bump_that_tips_the_spare_die_is_asked_about(table, api):
    game, pad, tray, film = table
    film(tray.throw("111455") + tray.still())
    film(tray.tip("4", to="6") + tray.still())
    pad.shows("Only one die changed. Did Åsa throw 6?")
    assert api.log(game) == []
    answer(pad, "No")
    pad.tap("Bank 1 100")
    pad.sent()
    assert api.turns(game) == ["111455>11155 bank"]


def test_a_keep_out_of_view_and_a_die_outside_the_picture_are_asked_about(table, api):
    game, pad, tray, film = table
    film(tray.throw("124555") + tray.still())
    film(tray.pick_up() + tray.throw("36") + tray.still())
    pad.shows("Did Åsa keep 1 5 5 5 and throw 3 6?")
    answer(pad, "Change")
    in_dialog(pad, "Kept 5 5 5$", "That’s right")
    pad.shows("The camera sees 3 6, but there should be 3 dice.")
    answer(pad, "Change")
    in_dialog(pad, "Die 1", "That’s right")
    expect_throws(pad, "1 2 4 5 5 5, Kept 5 5 5", "1 3 6, Kept 1")
    pad.tap("Bank 600")
    pad.sent()
    assert api.turns(game) == ["124555>555 136>1 bank"]


def test_a_hand_that_fidgets_at_the_edge_hides_no_throw(table, api):
    game, pad, tray, film = table
    frames = tray.throw("123346") + tray.with_fidgeting(1.5)
    frames += tray.pick_up("23346") + tray.throw("22456") + tray.with_fidgeting(1.5)
    frames += tray.pick_up("2246") + tray.throw("1356") + tray.with_fidgeting(1.5)
    film(frames)
    expect_throws(pad, "1 2 3 3 4 6, Kept 1", "2 2 4 5 6, Kept 5", "1 3 5 6, Kept 1 5")
    pad.tap("Bank 300")
    pad.sent()
    assert api.turns(game) == ["123346>1 22456>5 1356>15 bank"]


def brisk_turn(tray, seconds):
    frames = tray.throw("123346") + tray.still(seconds)
    for picked_up, thrown in (("23346", "22456"), ("2246", "1336"), ("336", "245")):
        frames += tray.pick_up(picked_up) + tray.throw(thrown) + tray.still(seconds)
    return frames


def test_dice_that_lie_for_half_a_second_are_all_seen(table, api):
    game, pad, tray, film = table
    film(brisk_turn(tray, 0.5))
    pad.tap("Bank 300")
    pad.sent()
    assert api.turns(game) == ["123346>1 22456>5 1336>1 245>5 bank"]


def test_dice_that_hardly_lie_at_all_are_said_to_be_missed(table):
    _, pad, tray, film = table
    film(brisk_turn(tray, 0.1))
    pad.shows("The camera may have missed a throw.")


def test_a_throw_is_mended_and_dropped_on_every_pad(table, open_screen, api):
    game, pad, tray, film = table
    other = open_screen(game)
    film(tray.throw("124555") + tray.still())
    expect_on_pad(pad, "124555")
    pad.tap("Change the throw")
    in_dialog(pad, "Change die ., read as 4", "Die 1", "That’s right")
    expect_on_pad(other, "112555")
    film(tray.pick_up("2") + tray.throw("3") + tray.still())
    expect_on_pad(other, "3")
    other.tap("Undo")
    expect_throws(pad, "1 1 2 5 5 5, Kept 1 1 5 5 5", "3, Not a throw")
    pad.tap("Change the throw 3")
    in_dialog(pad, "That’s right")
    expect_on_pad(other, "3")
    assert api.log(game) == []
    other.tap("Zilch")
    other.sent()
    assert api.turns(game) == ["112555>11555 3"]


def test_a_die_that_is_erased_and_tapped_again_is_mended_for_the_camera(table, api):
    game, pad, tray, film = table
    film(tray.throw("222222") + tray.still())
    expect_on_pad(pad, "222222")
    pad.tap("Erase", "Die 1")
    expect(pad.button("Die 1")).to_be_hidden()
    assert [throw["dice"] for throw in api.proposal(game)["throws"]] == ["222221"]


def test_the_next_player_s_throw_waits_for_a_late_zilch_and_undo_brings_a_turn_back(table, api):
    game, pad, tray, film = table
    film(tray.throw("123346") + tray.still())
    film(tray.pick_up("23346") + tray.throw("22446") + tray.still())
    film(tray.pick_up() + tray.throw("111236") + tray.still())
    pad.shows("Tap Zilch to end this turn.")
    pad.tap("Zilch", "Bank 1 000")
    pad.sent()
    pad.tap("Undo")
    expect_throws(pad, "1 1 1 2 3 6, Kept 1 1 1")
    pad.tap("Keep 100", "Bank 100")
    pad.sent()
    assert api.turns(game) == ["123346>1 22446", "111236>1 bank"]


def test_undo_after_a_first_throw_takes_back_the_bank_and_every_pad_has_its_keep(
    table, open_screen, api
):
    game, pad, tray, film = table
    film(tray.throw("124555") + tray.still())
    pad.tap("Bank 600")
    film(tray.pick_up() + tray.throw("111236") + tray.still())
    expect_on_pad(pad, "111236")
    pad.tap("Undo")
    pad.sent()
    pad.tap("Keep 500")
    other = open_screen(game)
    other.tap("Bank 500", "Bank 1 000")
    other.sent()
    assert api.turns(game) == ["124555>555 bank", "111236>111 bank"]


def test_throws_made_while_the_camera_was_stopped_may_have_been_missed(start_camera, open_screen):
    game, filming, tray = start_camera()
    pad = open_screen(game)
    filming.camera.rest(tray.throw("123346") + tray.still())
    filming.tap("Stop the camera")
    tray.pick_up("23346"), tray.throw("11136")
    filming.camera.show(tray.still()[0][0])
    filming.tap("Start the camera")
    filming.camera.rest(tray.still())
    pad.shows("The camera may have missed a throw.")


def test_taps_out_of_habit_count_nothing_twice(table, api):
    game, pad, tray, film = table
    pad.dice("1")
    film(tray.throw("133456") + tray.still())
    expect_on_pad(pad, "133456")
    expect(pad.button("Die 1")).to_be_hidden()
    pad.page.keyboard.type("15")
    pad.tap("Next throw")
    film(tray.pick_up("3346") + tray.throw("1226") + tray.still())
    pad.tap("Bank 250")
    pad.sent()
    assert api.turns(game) == ["133456>15 1226>1 bank"]


def test_a_turn_can_be_confirmed_without_the_server(table, api):
    game, pad, tray, film = table
    film(tray.throw("124555") + tray.still())
    film(tray.pick_up("24") + tray.throw("13") + tray.still())
    expect_on_pad(pad, "13")
    pad.offline()
    pad.tap("Bank 700")
    pad.shows("Camera off")
    expect_throws(pad)
    pad.offline(False)
    pad.sent()
    assert (api.turns(game), api.proposal(game)) == (["124555>1555 13>1 bank"], None)


def test_every_pad_shows_whether_the_camera_is_running(start_camera, open_screen):
    game, filming, _ = start_camera()
    pad = open_screen(game)
    pad.shows("Camera on")
    filming.tap("Stop the camera")
    pad.shows("Camera off")


@pytest.mark.parametrize("is_granted", [True, False])
def test_the_camera_says_when_it_cannot_keep_its_screen_on(open_screen, api, is_granted):
    filming = open_screen()
    lock = "async () => ({})" if is_granted else "() => Promise.reject(new Error())"
    filming.page.add_init_script(f"WakeLock.prototype.request = {lock}")
    camera = SteppedCamera(filming)
    filming.page.goto(f"{api.start()}camera/")
    filming.tap("Start the camera")
    camera.show(FilmedTray().still()[0][0])
    filming.shows("No dice in view")
    expect(filming.page.get_by_text("can’t keep its screen on")).to_be_visible(
        visible=not is_granted
    )


def test_filming_goes_on_after_a_reload_of_the_play_screen(start_camera):
    game, filming, _ = start_camera()
    filming.page.goto(game, wait_until="commit")  # a video without a frame holds up the load event
    expect(filming.page.locator("#camera-thumbnail")).to_be_visible()


def test_a_second_camera_replaces_the_first(start_camera):
    game, first, _ = start_camera()
    start_camera(game)
    first.shows("Another phone is the table camera now.")
    expect(first.button("Start the camera")).to_be_visible()


def test_without_the_server_taps_go_on_and_nothing_counts_twice(start_camera, api):
    game, phone, tray = start_camera()
    phone.link("Keep score on this phone too")
    phone.ready().offline()
    phone.camera.play(tray.throw("223346") + tray.still(1))
    phone.tap("Zilch")
    phone.camera.play(tray.pick_up() + tray.throw("111236") + tray.still(6))
    phone.dice("111")
    phone.tap("Bank")
    with phone.page.expect_response("**/camera/look/**"):
        phone.offline(False)
    phone.shows("Did you tap that in already?")
    assert api.turns(game) == ["zilch", ">111 bank"]


def test_kept_pictures_are_seen_by_watchers_and_on_the_turn_s_page(start_camera, open_screen, api):
    game, filming, tray = start_camera()
    watcher = open_screen(api.watch_link(game))
    expect(watcher.page.get_by_text("Pictures are kept")).to_be_hidden()
    filming.tap(filming.page.get_by_role("switch", name="Keep a picture of each throw"))
    watcher.shows("Pictures are kept")
    filming.camera.rest(tray.throw("223346") + tray.still())
    pad = open_screen(game)
    expect_on_pad(pad, "223346")
    pad.tap("Zilch")
    pad.sent()
    watcher.page.goto(f"{api.watch_link(game)}turn/1/")
    watcher.shows("Read by the camera")
    assert (
        watcher.page.get_by_alt_text("Picture 1").evaluate("(image) => image.naturalWidth") == 576
    )


def test_the_switch_for_pictures_works_without_request_submit_as_in_safari_15(open_screen, api):
    game = api.start()
    phone, watcher = open_screen(f"{game}camera/"), open_screen(api.watch_link(game))
    phone.page.evaluate("delete HTMLFormElement.prototype.requestSubmit")
    switch = phone.page.get_by_role("switch", name="Keep a picture of each throw")
    for wanted in (True, False):
        with phone.finishing_requests():
            phone.tap(switch)
        expect(watcher.page.get_by_text("Pictures are kept")).to_be_visible(visible=wanted)
        expect(switch).to_be_checked(checked=wanted)


def test_plain_http_leads_to_the_same_game_over_tls(start_camera, open_screen, new_data_folder):
    server, port = Server(new_data_folder()), free_port()
    server.command += ["--https", "--https-port", str(port)]
    with server:
        game = ApiClient(server).start(rules="farkle")
        phone = open_screen(plain_http_url(server) + game)
        phone.menu("Table camera")
        phone.shows("The camera needs a secure address")
        link = phone.page.get_by_role("link", name="Open with HTTPS").get_attribute("href")
        assert link == f"https://plain.test:{port}{game}camera/"
        _, filming, tray = start_camera(link.removesuffix("camera/"), ignore_https_errors=True)
        phone.link("Back to the game")
        filming.camera.rest(tray.throw("124555") + tray.still())
        expect_on_pad(phone, "124555")
