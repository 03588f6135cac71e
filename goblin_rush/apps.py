from django.apps import AppConfig


class GoblinRushConfig(AppConfig):
    name = "goblin_rush"
    verbose_name = "Goblin Rush"

    def ready(self) -> None:
        from goblin_rush.game import GOBLIN_RUSH
        from tabletop.games import register

        register(GOBLIN_RUSH)
