"""The application: settings, command line, client, matches, store, schedule and pictures."""

from bot import forwarding

forwarding.install()
