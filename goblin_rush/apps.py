from django.apps import AppConfig


class GoblinRushConfig(AppConfig):
    name = "goblin_rush"
    verbose_name = "Goblin Rush"
