"""The screens of each folder of `bot/features/`."""
