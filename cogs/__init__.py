"""Everything Discord: commands, controls, messages and delivery."""

import bot  # noqa: F401 - it forwards the names that earlier releases had in this package
