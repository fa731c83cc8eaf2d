"""Every reason to refuse a Clan Lines move."""

from enum import Enum

from rules.phrases import N_


class Why(Enum):
    GAME_OVER = N_("This game is over. Start a new one to play again.")
    NOT_PLAYING = N_("That clan has already left the game.")
    ROLL_FIRST = N_("Roll the dice first. Then you can use a square.")
    ALREADY_ROLLED = N_("You have already rolled {a} and {b}. Use that roll to finish your turn.")
    CHOOSE_FIRST = N_("Your die shows {die}. Choose the other number, 1 to 12, first.")
    NOTHING_TO_CHOOSE = N_(
        "You choose a number only after playing Choose a multiplier. Play that card first."
    )
    BAD_DICE = N_("A low die shows 1 to 6 and a high die 7 to 12. Check the numbers and try again.")
    BAD_FACE = N_("That die can't show {face}. Give the number on its face, from 1 to 6.")
    BAD_NUMBER = N_("Choose a number from 1 to 12.")
    OFF_THE_BOARD = N_("Rows and columns go from 1 to 12. Give a square as row x column, like `3x7`.")
    NOT_ROLLED = N_("Your roll doesn't reach row {row}, column {column}. Pick one of the marked squares.")
    OWN_PIECE = N_("Your own piece is there. Put another piece on a free square next to it.")
    BRING_ON = N_(
        "Piece {letter} is waiting to come on, so it goes first. Leave out the piece and I'll use it."
    )
    ANCHOR_STAYS = N_("That is the piece you rolled. Pick another piece to put beside it, or nudge this one.")
    NO_SUCH_PIECE = N_("Your pieces are A, B, C, D and E. Give one of those letters.")
    NOTHING_TO_NUDGE = N_(
        "You can nudge only your own piece on a square that you rolled. Put a piece instead."
    )
    RETURN_FIRST = N_("You can't nudge while a piece waits to come back. Put that piece on the board.")
    NUDGE_BLOCKED = N_("Another piece is in the way. Nudge towards a free square, or off the edge.")
    MUST_PLACE = N_("You have a piece to bring on and a free square for it, so you can't pass. Put it there.")
    CARD_NOT_HELD = N_("You don't hold {card}. See your cards with `/clanlines hand`.")
    CARD_NEEDS_FIVE = N_(
        "Cards can be played once all five of your pieces are on the board. Keep it until then."
    )
    ONE_CARD = N_("You have already played a card this turn. Save this one for your next.")
    BEFORE_ROLLING = N_("Choose a multiplier is played before you roll. Save it for your next turn.")
    AFTER_ROLLING = N_("Roll again is played after you roll. Roll first.")
    NO_OPPONENT_THERE = N_("No opponent's piece is on that square. Pick one that has one.")
    NO_PIECE_THERE = N_("No piece is on that square. Pick one that has one.")
