"""The printed rules of Clan Lines."""

from bot.locales import N_, _
from bot.pictures.art import heraldry
from bot.pictures.art.heraldry import ARMS
from bot.printing import leaflet
from bot.printing.booklet import WIDTH, Page
from bot.printing.leaflet import RIGHT_COLUMN, Sections

_TURN: Sections = {
    N_("Set up"): [
        N_(
            "Each player picks a clan and takes its five pieces, which start off the board. Shuffle the "
            "power cards, face down. Choose who starts, then take turns."
        ),
    ],
    N_("Win"): [
        N_(
            "Get **all five of your pieces in a row**: across, down or diagonally. The row wins at once, "
            "whoever made it. A game is a draw only if everyone agrees."
        ),
    ],
    N_("Your turn"): [
        N_("**1. Choose two dice and roll.** Low dice show 1 to 6 and high dice 7 to 12. Any two will do."),
        N_(
            "**2. Multiply, and find your squares.** A roll of 9 and 4 gives the two squares where 9 and 4 "
            "cross: row 9, column 4 and row 4, column 9. A double gives one."
        ),
        N_("**3. Pick one of them and act.**"),
        N_("**If it is free,** put a piece on it."),
        N_("**If an opponent is there,** you may put a piece on it and send theirs off the board."),
        N_(
            "**If you are there,** put another piece on one of the free squares that touch it, corners "
            "included. Or nudge the piece that is there."
        ),
        N_("**4. Draw a card if you earned one.**"),
    ],
    N_("Which piece?"): [
        N_(
            "While you have pieces off the board, you put one of those. You may pass only if you can’t put "
            "it, or if every way to put it would take a piece."
        ),
        N_("With all five on the board, move whichever you like, or pass. You always roll first."),
    ],
    N_("For a livelier game"): [
        N_(
            "Agree that a roll gives **every** square that shows its answer. Then 9 × 4 also reaches the 36 "
            "at 6 × 6, at 3 × 12 and at 12 × 3."
        ),
    ],
}
_DETAILS: Sections = {
    N_("Nudging"): [
        N_(
            "A nudge slides a piece one step in any of the eight directions, onto a free square or off the "
            "edge of the board. It never pushes another piece."
        ),
    ],
    N_("Coming back"): [
        N_(
            "A piece that was taken, removed or nudged off the edge comes back with its owner’s next roll: "
            "one piece a roll, ahead of any that have not been on yet. While it waits, its owner may not "
            "nudge instead."
        ),
    ],
    N_("Earning power cards"): [
        N_(
            "If your turn made a **new row of three or four** of your pieces, draw one card at its end and "
            "keep it secret. Making a row longer counts, and so does shifting it along. Making it shorter "
            "doesn’t, nor does a row that someone else’s nudge made for you. An empty deck gives nothing."
        ),
    ],
    N_("Playing power cards"): [
        N_(
            "You may play **one card a turn**, only while all five of your pieces are on the board, and not "
            "in the turn that you drew it. Each card says when it can be played. “After rolling” means "
            "before you act on the roll. A played card goes under the deck."
        ),
        N_(
            "Remove and Nudge don’t use up your roll. The extra roll of Roll again is part of the same turn, "
            "so it brings no second card."
        ),
    ],
    N_("If someone has to go"): [
        N_("Take their pieces off, put their cards under the deck and play on. The last player left wins."),
    ],
    N_("No paper dice?"): [
        N_(
            "Any two ordinary dice will do. Say which are high before you roll, and add six to those. The "
            "table under the board does it for you."
        ),
    ],
}


def rules(page: Page) -> None:
    leaflet.masthead(
        page, "Clan Lines", _("Two to four players · adults and children · the tables from 1 to 12")
    )
    for index, arms in enumerate(reversed(ARMS.values())):
        heraldry.crest(page, (WIDTH - 7.5 - 16.5 * index, 8), 14, arms)
    leaflet.column(page, (0, 29), _TURN)
    leaflet.column(page, (RIGHT_COLUMN, 29), _DETAILS)
    leaflet.credit(
        page, _("Clan Lines is by Lexedio, for UHI North, West and Hebrides, as part of Highland Multiply.")
    )
