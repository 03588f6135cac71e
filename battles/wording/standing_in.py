"""What the room is told when the site acts for a player, by what it did and whether their time ran out."""

STOOD_IN = {
    ("plan", True): "Time ran out, so the site played {hero}’s plan.",
    ("move", True): "Time ran out, so the site made a sensible move for {hero}.",
    ("die", True): "Time ran out, so the site rolled for {hero}.",
    ("plan", False): "The facilitator had the site play {hero}’s plan.",
    ("move", False): "The facilitator had the site make a sensible move for {hero}.",
    ("die", False): "The facilitator had the site roll for {hero}.",
}
