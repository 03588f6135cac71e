"""How long a topic's texts may be."""

TEXT_LENGTH = 20_000
