"""The words of tallies' headings and dates. `words.py` and `dates.py` say how they are used.

Each list has English, Swedish and Norwegian first, then German, French, Spanish and Polish.
"""

from scorekeeper.formats.cells import spellings


def _words(as_spelled: str, *also_without_accents: str) -> str:
    return f"{as_spelled} {spellings(' '.join(also_without_accents))}"


TOTAL = _words(
    "total totals totalt totalsumma sum summa slutsumma sluttsum subtotal tot σ ∑ =",
    "gesamt summe insgesamt endsumme gesamtsumme gesamtpunkte gesamtpunktzahl zwischensumme",
    "totaux somme",
    "totales suma",
    "razem łącznie ogółem",
)
RUNNING = _words(
    "running cumulative cum accumulated balance sofar löpande løpende ställning stilling",
    "stand spielstand punktestand zwischenstand laufende übertrag",
    "cumul cumulé cumulés",
    "acumulado acumulados acumulada",
    "bieżąca narastająco",
)
PLAIN_POINTS = _words(
    "points pts pt poäng poeng pisteet point + added gain gained",
    "punkte pkt",
    "puntos ptos",
    "punkty punktów",
)
SCORE = _words(
    "score scores scored banked bank",
    "punktzahl",
    "marqué marqués",
    "puntuación puntaje anotados",
    "zapis",
)
ROUND = _words(
    "round rounds rnd rd turn turns runda omgång varv runde omgang tur roll slag kast",
    "runden zug wurf durchgang",
    "ronde manche tour lancer",
    "ronda turno vuelta tirada",
    "rundy rundzie tura turze kolejka rzut",
)
GAME = _words("game match parti omgångsspel", "spiel", "partie", "partida juego", "gra partia")
ZILCH = _words(
    "zilch zilched farkle farkled bust busted bom",
    "niete macke fehlwurf",
    "raté croix",
    "fallo",
    "skucha pudło",
)
WINNER = _words(
    "winner won wins vinnare vinner vann vant",
    "sieger siegerin gewinner gewinnerin gewonnen siege",
    "gagnant gagnante vainqueur victoires",
    "ganador ganadora victorias",
    "zwycięzca zwyciężczyni wygrywa wygrane",
)
FIGURES = _words(
    "average avg mean median snitt medel gjennomsnitt best highest high place rank pos position "
    "placering plassering plats plass diff difference lead margin behind remaining needed target "
    "goal mål lost before previous prev start zilches farkles busts dice rolls throws count",
    "durchschnitt schnitt bester beste platz platzierung rang differenz vorsprung rückstand ziel "
    "nieten macken fehlwürfe würfel würfe anzahl",
    "moyenne meilleur classement écart reste objectif lancers",
    "promedio mejor puesto posición diferencia faltan objetivo meta fallos dados tiradas",
    "średnia najlepszy miejsce pozycja różnica brakuje cel skuchy pudła kości rzuty",
)
REMARKS = _words(
    "note notes comment comments remark remarks anteckning anteckningar notat notater kommentar "
    "kommentarer merknad merknader gift",
    "notiz notizen bemerkung bemerkungen anmerkung",
    "remarque remarques commentaire commentaires",
    "nota notas comentario comentarios observaciones",
    "uwagi notatka notatki komentarz",
)
RESULT = _words("result resultat outcome", "ergebnis", "résultat", "resultado", "wynik")
PENALTY = _words(
    "penalty penalties straff avdrag",
    "strafe strafpunkte minuspunkte abzug",
    "pénalité pénalités malus",
    "penalización castigo",
    "kara kary karne",
)
DATE = _words(
    "date datum dato time timestamp entered played when tid",
    "zeit uhrzeit",
    "heure",
    "fecha hora",
    "data czas godzina",
)
PLAYER = _words(
    "player players name names who spelare namn spiller navn",
    "spieler spielerin vorname",
    "joueur joueurs joueuse nom prénom",
    "jugador jugadores jugadora nombre",
    "gracz gracze zawodnik imię kto",
)
TEAM = _words("team lag", "mannschaft", "équipe", "equipo", "drużyna")
AFTER = _words("after", "nach", "après", "tras después", "po")
FILLER = _words(
    "this of the to per grand final new current end is id at num",
    "der pro",
    "de du des par sous général",
    "del por general",
    "w za końcowa końcowy",
)
# They give a column its role in a list of turns, but never count against its being a player's.
ALSO_NAMES = frozenset({"kara", "meta", "macke", "cel", "lp"})
FINAL_SCORE = spellings(
    "final|final score|slutresultat|sluttresultat|endstand|endergebnis|score final|résultat final"
    "|resultado final|puntuación final|wynik końcowy",
    "|",
).split("|")
YES = _words("1 true yes y x ja sant", "wahr", "oui vrai", "sí verdadero", "tak prawda").split()

# Those of German, French, Spanish and Polish, which has two forms. `dates.py` has the others.
MONTHS = (
    "januar jänner janvier janv enero ene styczeń stycznia sty",
    "februar février févr fév febrero luty lutego lut",
    "märz mär mrz mars marzo marzec marca",
    "april avril avr abril abr kwiecień kwietnia kwi",
    "mai mayo maj maja",
    "juni juin junio czerwiec czerwca cze",
    "juli juillet juil julio lipiec lipca lip",
    "august août agosto ago sierpień sierpnia sie",
    "september septembre septiembre setiembre wrzesień września wrz",
    "oktober octobre octubre październik października paź",
    "november novembre noviembre listopad listopada lis",
    "dezember dez décembre déc diciembre dic grudzień grudnia gru",
)
# From Monday: the stems that "day" or "dag" may follow, and whole words.
WEEKDAYS = (
    ("mon|mån|man", "montag|lundi|lunes|poniedziałek"),
    ("tue|tues|tis|tirs", "dienstag|mardi|martes|wtorek"),
    ("wed|wednes|ons", "mittwoch|mercredi|miércoles|środa"),
    ("thu|thurs|tors", "donnerstag|jeudi|jueves|czwartek"),
    ("fri|fre", "freitag|vendredi|viernes|piątek"),
    ("sat|satur|lör|lør", "samstag|sonnabend|samedi|sábado|sobota"),
    ("sun|sön|søn", "sonntag|dimanche|domingo|niedziela"),
)
