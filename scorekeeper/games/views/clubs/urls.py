from django.urls import include, path

from ..nights import host, papers, planning, tables, tv
from . import games, members, settings, share, standings, starting

night_urls = [
    path("", host.page, name="night"),
    path("draw/", host.draw, name="draw"),
    path("start/", host.start, name="start_tables"),
    path("gong/", host.gong, name="gong"),
    path("move/", host.move, name="move_seat"),
    path("arrive/", host.arrive, name="arrive"),
    path("go-home/", host.go_home, name="go_home"),
    path("plan/", planning.replan, name="replan"),
    path("delete/", planning.delete, name="delete_night"),
    path("game/<int:number>/table/<int:table>/", tables.page, name="table_game"),
    path("tv/", tv.page, name="tv"),
    path("tv/board/", tv.board, name="tv_board"),
    path("cards.pdf", papers.cards, name="cards"),
    path("results.pdf", papers.pdf, name="results_pdf"),
    path("results.csv", papers.csv, name="results_csv"),
]

urlpatterns = [
    path("", standings.page, name="club"),
    path("standings.pdf", standings.pdf, name="standings_pdf"),
    path("standings.csv", standings.csv, name="standings_csv"),
    path("start/", starting.page, name="club_start"),
    path("members/", members.everyone, name="members"),
    path("members/<int:member>/", members.page, name="member"),
    path("members/<int:member>/rename/", members.rename, name="rename_member"),
    path("members/<int:member>/status/", members.set_status, name="member_status"),
    path("members/<int:member>/merge/", members.merge, name="merge_member"),
    path("members/<int:member>/separate/", members.separate, name="separate_member"),
    path("games/", games.every, name="club_games"),
    path("games/add/", games.add, name="add_games"),
    path("games/<int:sitting>/", games.page, name="club_game"),
    path("games/<int:sitting>/sheet.pdf", games.pdf, name="club_game_pdf"),
    path("games/<int:sitting>/open/", games.open_game, name="open_game"),
    path("games/<int:sitting>/players/", games.who_played, name="who_played"),
    path("games/<int:sitting>/take-out/", games.take_out, name="take_out"),
    path("share/", share.page, name="club_share"),
    path("share/replace/", share.replace, name="replace_club_link"),
    path("settings/", settings.page, name="club_settings"),
    path("settings/seasons/", settings.seasons, name="seasons"),
    path("settings/rules/", settings.rules, name="club_rules"),
    path("settings/recount/", settings.recount, name="recount"),
    path("settings/delete/", settings.dissolve, name="dissolve"),
    path("club.json", settings.download, name="club_file"),
    path("nights/", planning.every, name="nights"),
    path("nights/new/", planning.new, name="new_night"),
    path("nights/<int:night>/", include(night_urls)),
]
