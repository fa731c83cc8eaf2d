"""Photographs side by side, to look through."""

from PIL import Image, ImageDraw

from tests.browser.camera import PHONE_HEIGHT, PHONE_WIDTH


def write_sheets(screens, folder, columns=5, height=1320):
    """A red line marks where the phone's screen ends."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("*.png"):
        old.unlink()
    sheets, column, top = [], columns, height
    for screen in screens:
        if top + screen.height + 24 > height:
            column, top = column + 1, 0
        if column >= columns:
            sheets.append(Image.new("RGB", (columns * (PHONE_WIDTH + 6), height), "#111214"))
            column = 0
        left, pen = column * (PHONE_WIDTH + 6), ImageDraw.Draw(sheets[-1])
        pen.text((left + 4, top + 6), f"{screen.name} · {screen.height} px", fill="white", font_size=13)
        sheets[-1].paste(screen.picture, (left, top := top + 24))
        if screen.height > PHONE_HEIGHT:
            pen.line((left, top + PHONE_HEIGHT, left + PHONE_WIDTH, top + PHONE_HEIGHT), fill="red", width=2)
        top += screen.height
    for number, sheet in enumerate(sheets, 1):
        sheet.save(folder / f"{number:02}.png")
