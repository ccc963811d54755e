from playwright.sync_api import expect

from tests.running import Phone, Server

NO_WORKER = {"service_workers": "block"}  # as over plain HTTP, and so that routes see everything


def test_a_watcher_sees_each_keep_bank_undo_and_correction(open_screen, api):
    game = api.start()
    scorer, watcher = open_screen(game), open_screen(api.watch_link(game))
    scorer.tap("Three 1s", "Roll")
    watcher.shows("1 000 this turn")
    scorer.tap("Bank")
    watcher.scores("Åsa", "1 000")
    api.post(f"{game}turn/1/correct/", revision=2, confirm="", play="total=1200")
    watcher.scores("Åsa", "1 200")
    scorer.scores("Åsa", "1 200")
    scorer.tap("Undo")
    watcher.scores("Åsa", "1 000")


def test_polling_takes_over_without_a_stream(open_screen, api):
    game = api.start()
    watcher = open_screen(**NO_WORKER)
    watcher.page.route("**/events/", lambda route: route.abort())
    watcher.page.goto(api.watch_link(game))
    api.play(game, "total=1000")
    watcher.scores("Åsa", "1 000")


def test_another_phone_s_entry_never_wipes_dice_silently(open_screen, api):
    game = api.start()
    phone = open_screen(game)
    phone.dice("15")
    api.play(game, "zilch")
    phone.shows("Another phone made an entry. Cleared here: 1 5.")


def test_of_two_phones_entering_one_move_the_second_is_told(open_screen, api):
    game = api.start()
    phone = open_screen(game, **NO_WORKER)
    phone.page.context.set_offline(True)
    phone.tap("Zilch")
    api.play(game, "zilch")
    phone.page.context.set_offline(False)
    phone.shows("Not entered: the game had already moved on (Åsa: zilch)")
    assert api.revision(game) == 1


def test_entries_made_offline_survive_a_reload_and_apply_once(open_screen, api):
    game = api.play(api.start(), "zilch")
    phone = open_screen(game)
    phone.tap("Three 1s", "Bank")
    phone.scores("Bo", "1 000")
    phone.page.evaluate(
        """async () => {
            const kept = () => caches.match(location.href, { ignoreVary: true });
            while (!navigator.serviceWorker.controller || !(await kept()))
                await new Promise((resolve) => setTimeout(resolve, 50));
        }"""
    )
    phone.page.wait_for_timeout(500)
    phone.page.context.set_offline(True)
    phone.tap("Three 1s", "Roll", "Die 5", "Bank")
    phone.shows("Not saved yet: Keep 1 000, Bank 1 050")
    phone.page.goto("/")
    phone.scores("Bo", "1 000")
    phone.shows("Not saved yet: Keep 1 000, Bank 1 050")
    phone.page.context.set_offline(False)
    phone.scores("Åsa", "1 050")
    assert api.revision(game) == 4


def test_offline_a_turn_goes_on_after_undo_and_the_next_one_waits(open_screen, api):
    phone = open_screen(api.start(rules="farkle"), **NO_WORKER)
    phone.page.context.set_offline(True)
    phone.tap("Die 1", "Roll", "Undo", "Die 5", "Bank 50")
    phone.shows("Waiting for the server")
    expect(phone.button("Die 1")).to_be_disabled()
    phone.page.context.set_offline(False)
    phone.scores("Åsa", "50")


def test_a_watching_screen_follows_the_rematch(open_screen, api):
    game = api.play(api.start(), "total=10000", "zilch")
    watcher = open_screen(api.watch_link(game))
    api.post(f"{game}rematch/")
    watcher.shows("Bo throw 6 dice")
    expect(watcher.button("Zilch")).to_have_count(0)


def test_a_lost_answer_scores_once(open_screen, api):
    game = api.start()
    phone = open_screen(game, **NO_WORKER)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.page.route("**/move/", lose_the_answer)
    phone.tap("Three 1s", "Bank")
    phone.shows("Not saved yet")
    phone.page.reload()
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.shows("Åsa +1 000")
    assert api.revision(game) == 1


def test_a_wifi_login_page_is_not_taken_for_an_answer(open_screen, api):
    game = api.start()
    phone = open_screen(game, **NO_WORKER)
    phone.page.route("**/move/", lambda route: route.fulfill(body="<h1>Log in</h1>"), times=1)
    phone.tap("Zilch")
    phone.shows("Åsa: zilch")
    assert api.revision(game) == 1


def test_an_entry_outlives_its_cookies(open_screen, api):
    phone = open_screen(api.start())
    phone.page.context.clear_cookies()
    phone.tap("Zilch")
    phone.shows("Åsa: zilch")


def test_phones_catch_up_after_a_restart(open_screen, tmp_path):
    with Server(tmp_path) as server:
        game = Phone(server).start()
        scorer = open_screen(server.url + game)
        watcher = open_screen(server.url + Phone(server).watch_link(game))
        server.stop()
        scorer.tap("Three 1s", "Bank")
        scorer.shows("Not saved yet")
        server.start()
        watcher.scores("Åsa", "1 000")
        expect(scorer.page.get_by_role("alert")).to_have_text("")


def test_a_replaced_link_says_so(open_screen, api):
    game = api.start()
    watcher = open_screen(api.watch_link(game))
    api.post(f"{game}share/replace/", link="watching")
    watcher.shows("This link no longer works")


def test_other_rules_bring_another_table_of_throws(open_screen, api):
    game = api.start()
    phone = open_screen(game)
    with phone.page.expect_navigation():
        api.post(f"{game}rules/change/", revision=0, confirm="", rules="boxed")
    phone.dice("111")
    expect(phone.button("Bank 300")).to_be_visible()


def test_the_app_can_be_installed_and_keeps_the_screen_awake(open_screen, api):
    page = open_screen().page
    page.add_init_script("navigator.wakeLock.request = async () => (window.awake = true)")
    page.goto(api.start())
    assert page.evaluate("window.awake")
    devtools = page.context.new_cdp_session(page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def test_a_link_goes_to_the_share_sheet_or_is_copied(open_screen, api):
    game = api.start()
    phone = open_screen(f"{game}share/")
    phone.tap(phone.button("Share").first)
    phone.shows("Copied")
    phone.page.evaluate("() => { navigator.share = async ({ url }) => (window.shared = url) }")
    phone.tap("Share")
    assert phone.page.evaluate("window.shared").endswith(game)
