"""The one error that pylife raises on purpose."""


class LifeError(ValueError):
    """Something pylife cannot do as asked. The message names the cause and is fit to show a player."""
