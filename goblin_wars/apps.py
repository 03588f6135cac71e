from django.apps import AppConfig


class GoblinWarsConfig(AppConfig):
    name = "goblin_wars"
    verbose_name = "Goblin Wars"

    def ready(self) -> None:
        from goblin_wars.game import GOBLIN_WARS
        from tabletop.games import register

        register(GOBLIN_WARS)
