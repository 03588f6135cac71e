from tests.battles.play.conftest import ash, battle, birch, console  # noqa: F401
from tests.campaigns.conftest import workshop  # noqa: F401
