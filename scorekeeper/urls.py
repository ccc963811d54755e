from django.urls import include, path, re_path
from django.views.i18n import set_language

from .games.models import SECRET_PATTERN
from .games.views import (
    app,
    coach,
    corrections,
    exports,
    history,
    home,
    imports,
    play,
    players,
    referee,
    share,
    sheet,
)

game_urls = [
    path("", play.screen, name="game"),
    path("board/", play.board, name="board"),
    path("move/", play.move, name="move"),
    path("rematch/", play.rematch, name="rematch"),
    path("coach/", coach.advice, name="coach"),
    path("coach/switch/", coach.switch, name="switch_coach"),
    path("story/", coach.story, name="story"),
    path("sheet/", sheet.page, name="sheet"),
    path("turn/<int:number>/", sheet.turn, name="turn"),
    path("turn/<int:number>/stand/", corrections.let_stand, name="let_stand"),
    path("turn/<int:number>/correct/", corrections.correct, name="correct"),
    path("turn/<int:number>/insert/", corrections.insert, name="insert"),
    path("turn/<int:number>/remove/", corrections.remove, name="remove"),
    path("rules/", referee.rules_page, name="game_rules"),
    path("rules/change/", corrections.change_rules, name="change_rules"),
    path("check/", referee.check, name="game_check"),
    path("players/", players.page, name="players"),
    path("end/", players.end_early, name="end_early"),
    path("delete/", players.delete, name="delete"),
    path("share/", share.page, name="share"),
    path("share/replace/", share.replace, name="replace_link"),
    path("sheet.pdf", exports.pdf, name="pdf"),
    path("sheet.csv", exports.csv, name="csv"),
    path("sheet.json", exports.json, name="json"),
]

urlpatterns = [
    path("", home.start, name="home"),
    path("setup/", home.setup, name="setup"),
    path("check/", referee.check, name="check"),
    path("rules/", referee.rules_page, name="rules"),
    path("rules/blank.pdf", exports.blank_pdf, name="blank_pdf"),
    path("games/", history.games, name="games"),
    path("games/records/", history.records, name="records"),
    path("games/download/", exports.archive, name="archive"),
    path("import/", imports.page, name="import"),
    path("language/", set_language, name="language"),
    path("healthz", app.health),
    path("manifest.json", app.manifest, name="manifest"),
    path("sw.js", app.service_worker),
    re_path(rf"^g/(?P<secret>{SECRET_PATTERN})/", include(game_urls)),
]
