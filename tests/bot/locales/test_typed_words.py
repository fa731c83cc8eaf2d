"""What people type in each language, read by its own speakers and by those whose Discord is in another."""

from datetime import date

import pytest

from bot import calendar
from bot.errors import Refusal
from bot.games.clanlines.typed_squares import faces_in_english, piece_in_english, square_in_english
from bot.games.lineoffour.options import LineOptions
from bot.games.lineoffour.typed_moves import LinePlanner, Typed, fits
from bot.learning.facts import Problem
from bot.learning.hints import read_product
from bot.learning.reading import read_answer, read_tables
from bot.locales import speaking, vocabulary
from bot.locales.languages import in_language, language, languages, read_folder
from rules.clanlines.parts import Die
from rules.clanlines.typed import understand_faces, understand_piece, understand_squares
from rules.errors import MalformedMove, WrongProduct
from rules.grid import Square
from rules.lineoffour import Cover, State, Swap
from rules.lineoffour.moves import SetMarker

TODAY = date(2026, 12, 23)
"""A Wednesday."""


def day(text):
    return calendar.read_date(text, TODAY)


def move(text):
    return Typed(text).read(State(), LineOptions(), practising=False).moves[0]


def square(text):
    return understand_squares(square_in_english(text), [])[0]


def faces(text):
    return understand_faces(Die.LOW, Die.LOW, faces_in_english(text)).values


def plan(text):
    return [LinePlanner().read(State(), part) for part in LinePlanner().split(text)]


def answer(text):
    return read_answer(text, Problem(3, 8))


EXAMPLES = [
    (move, Cover(4, 7), "4 por 7|4 mal 7|4mal7|4 vezes 7|4 fois 7|4 times 7|4 Mal 7 ist 28|4 vezes 7 e 28"),
    (move, Swap(), "Tauschen|échanger|echanger|cambiar|trocar|swap"),
    (move, SetMarker(4), "Marker auf 4|marcador en el 4|marcador no 4|marqueur sur le 4|marker on 4"),
    (
        plan,
        [Cover(4, 5), Cover(5, 6)],
        "4 mal 5, dann 5 mal 6|4 por 5 y luego 5 por 6|4x5 puis 5x6|4x5 é 20 e 5x6",
    ),
    (
        square,
        Square(3, 7),
        "Zeile 3, Spalte 7|z3s7|fila 3 y columna 7|linha 3 coluna 7|L3 C7|3 por 7|row 3 col 7",
    ),
    (faces, (3, 5), "3 und 5|3 y 5|3 e 5|3 et 5|3 and 5"),
    (answer, 24, "vierundzwanzig|vingt-quatre|3 mal 8 ist 24|3 por 8 son 24|vinte e quatro|3 vezes 8 é 24"),
    (answer, 0, "weiß nicht|no se|não sei|je ne sais pas|idk"),
    (answer, None, "quatre-vingt-un|trente-six|cincuenta y seis|hallo"),
    (read_product, 24, "3 fois 8 font 24|es 24"),
    (
        read_tables,
        (6, 7, 8),
        "6, 7 und 8|6, 7 y 8|seis, sete e oito|les tables de 6, 7 et 8|6er, 7er und 8er-Reihe",
    ),
    (read_tables, (2, 3, 4, 5), "del 2 al 5|de la 2 a la 5|von 2 bis 5|de 2 à 5|do 2 ao 5|2 to 5"),
    (read_tables, (2, 5), "a tabuada do 2 e a do 5|a do 2, a do 5|2er- und 5er-Reihe"),
    (read_tables, (1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12), "todas menos a do 7"),
    (day, date(2027, 1, 1), "Freitag in einer Woche"),
    (read_tables, (1, 2, 3), "hasta el 3|bis drei|jusqu'à 3|até a do 3"),
    (read_tables, tuple(range(1, 12)), "alle außer 12|alle bis auf 12|todas menos la del 12|toutes sauf 12"),
    (day, date(2026, 12, 24), "demain|mañana|manana|mañana por la mañana|amanhã|morgen früh|1 dia|tomorrow"),
    (
        day,
        date(2026, 12, 25),
        "viernes|sexta-feira|sexta|Freitag|Fr.|vendredi|bis Freitag|übermorgen|uebermorgen",
    ),
    (
        day,
        date(2026, 12, 25),
        "vuelvo el viernes|viernes a las 8|vendredi à 18h|Freitag Morgen|après-demain|Noël",
    ),
    (
        day,
        date(2026, 12, 30),
        "la semaine prochaine|die nächste Woche|semana que vem|in einer Woche|sept jours|a week",
    ),
    (day, date(2026, 12, 31), "fin de mes|Ende des Monats|fim do mês|la fin du mois|31.12."),
    (
        day,
        date(2027, 1, 1),
        "le 1er janvier|1º de janeiro|primero de enero|Neujahr|viernes de la próxima semana",
    ),
    (day, date(2027, 1, 2), "in 10 Tagen|dentro de diez días|daqui a dez dias|dans 10 jours|in 10 days"),
    (
        day,
        date(2027, 1, 5),
        "5 enero|5. Januar|dia 5 de janeiro|5 janv.|mar 5 ene|le 5|el 5|Dienstag, den 5.1.",
    ),
    (day, date(2027, 1, 5), "5 Jan|2027-01-05|5 de enero de 2027|jusqu'au 5 janvier"),
    (day, date(2027, 3, 5), "5 mar|5. März|5 marz|5 março"),
    (day, date(2027, 12, 5), "5 dez|5 déc|5 dic"),
    (
        calendar.read_hour,
        450,
        "halb acht|siete y media|sept heures et demie|sete e meia|7h30|7 Uhr 30|half seven",
    ),
    (calendar.read_hour, 465, "Viertel vor acht|ocho menos cuarto|8h moins le quart|quinze para as oito"),
    (calendar.read_hour, 1200, "abends um 8|8 Uhr am Abend|a las 8 de la tarde|à 8h du soir|às 20h|8 p. m."),
    (calendar.read_hour, 0, "Mitternacht|minuit|meia-noite|a las 12 de la noche|12 am"),
    (calendar.read_hour, 750, "midi et demi|meio-dia e meia|halb eins mittags"),
    (
        calendar.read_quiet_hours,
        (1320, 420),
        "22h-7h|22 bis 7 Uhr|de 10 de la noche a 7|das 22h às 7h|de 22 h à 7 h",
    ),
    (
        calendar.read_quiet_hours,
        (1320, 420),
        "de 10 p. m. a 7 a. m.|entre las 22 y las 7|10pm to 7 am|22 a 7",
    ),
    (calendar.is_off, True, "aus|Zurück|désactivé|desactive|não|¡Ya volví!|je suis de retour|off|back"),
    (calendar.is_off, False, "|vuelvo el viernes|morgen"),
    (calendar.read_zone, "Europe/Berlin", "Alemania|Allemagne|Alemanha|München|Köln, Deutschland"),
    (calendar.read_zone, "Europe/Paris", "MEZ|heure de Paris|Frankreich|Lyon, Francia"),
    (calendar.read_zone, "America/Sao_Paulo", "horário de Brasília|São Paulo, Brasil"),
]


@pytest.mark.parametrize("code", list(languages()))
def test_every_language_is_read_by_every_reader(code):
    def outcome(read, text):
        try:
            return read(text)
        except (Refusal, MalformedMove) as refusal:
            return refusal

    with in_language(code):
        misread = {
            text: found
            for read, meant, texts in EXAMPLES
            for text in texts.split("|")
            if (found := outcome(read, text)) != meant
        }
    assert misread == {}


@pytest.mark.parametrize("code", ["de", "es", "es-419", "fr", "pt-BR"])
def test_the_day_comes_before_the_month_where_it_can(code):
    with in_language(code):
        assert {day("5.1."), day("5/1"), day("05.01.2027")} == {date(2027, 1, 5)}
        assert day("12/25") == date(2026, 12, 25)


@pytest.mark.parametrize(
    ("code", "read", "text", "refusal"),
    [
        ("en", day, "5.1.", "ambiguous-date"),
        ("de", day, "vom 5. bis 9. Januar", "ambiguous-date"),
        ("pt-BR", day, "do dia 5 ao dia 9 de janeiro", "ambiguous-date"),
        ("es", day, "lunes 5 de enero", "ambiguous-date"),
        ("fr", day, "5 jui", "unreadable-date"),
        ("de", day, "30. Februar", "unreadable-date"),
        ("es", calendar.read_quiet_hours, "de 10 a 7", "ambiguous-hours"),
        ("es", calendar.read_zone, "Granada", "ambiguous-zone"),
        ("de", read_tables, "7 und dreizehn", "no-such-table"),
        ("fr", read_tables, "les difficiles", "unreadable-tables"),
    ],
)
def test_what_is_unclear_is_refused(code, read, text, refusal):
    with in_language(code), pytest.raises(Refusal) as raised:
        read(text)
    assert raised.value.code == refusal


async def test_a_piece_keeps_a_letter_that_is_also_a_word(world):
    state = (await world.start("clanlines", style="emoji")).state
    for text, piece in {"pieza A": 0, "Figur c": 2, "peça E": 4}.items():
        assert understand_piece(state, piece_in_english(state, text)) == piece


def test_a_wrong_product_is_still_noticed():
    with pytest.raises(WrongProduct):
        move("4 mal 7 ist 27")


@pytest.mark.parametrize("code", list(languages()))
def test_suggestions_narrow_with_or_without_accents(code):
    with in_language(code):
        assert all(fits(Swap(), typed, conceal=False) for typed in ("éch", "ech", "Tau", "sw"))
        assert not fits(Cover(4, 7), "tau", conceal=False)
        assert [digit for digit in (3, 4) if fits(SetMarker(digit), "marcador 4", conceal=False)] == [4]
        assert [value for _, value in calendar.away_suggestions("demain", TODAY, 30)] == ["2026-12-24"]


def test_days_and_countries_are_suggested_by_the_start_of_their_names():
    with in_language("es"):
        for typed in ("miérc", "MIERC"):
            assert [value for _, value in calendar.away_suggestions(typed, TODAY, 10)] == ["2026-12-30"]
        assert calendar.zone_suggestions("alem")[0][1] == "Europe/Berlin"


@pytest.mark.parametrize("code", list(languages())[1:])
def test_each_catalogue_lists_all_the_numbers(code):
    assert language(code).look_up(vocabulary.NUMBERS.english, vocabulary.CONTEXT).count(",") == 30


def test_a_new_language_needs_only_its_catalogue(tmp_path):
    entries = 'msgctxt "typed"\nmsgid "times"\nmsgstr "per, volte"\n'
    (tmp_path / "it.po").write_text(entries, encoding="utf-8")
    with speaking(read_folder(tmp_path)["it"]):
        assert move("4 per 7") == Cover(4, 7)
        assert day("5 gennaio") == day("5/1") == date(2027, 1, 5)
        assert day("venerdi") == date(2026, 12, 25)
