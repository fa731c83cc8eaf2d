"""Constants of earlier releases that are now worked out. Only the forwarding table leads here."""

from bot.client import extensions

EXTENSIONS = extensions()
