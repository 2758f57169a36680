"""What each face of Cheese Galaxy's tactics die does to the rockets."""

EXPLODE, CRASH, BLAST, BOOST, JOIN, SWAP = FACES = range(1, 7)
BOOST_SQUARES = 6
NEEDS_TARGET = (JOIN, SWAP)


def after_tactics(positions: list[int], seat: int, face: int, target: int = 0) -> list[int]:
    """The new positions. `target` is the chosen seat, for the faces that need one."""
    here = positions[seat]
    if face in (CRASH, BLAST):
        moved = [0 if square == here else square for square in positions]
    else:
        moved = list(positions)
    if face == EXPLODE:
        moved[seat] = 0
    elif face == BLAST:
        moved[seat] = here
    elif face == BOOST:
        moved[seat] = here + BOOST_SQUARES
    elif face in NEEDS_TARGET:
        moved[seat] = positions[target]
        if face == SWAP:
            moved[target] = here
    return moved
