"""Which rooms are joined: the topology of a maze, as a set of sorted pairs of rooms."""

from .grid import around, block


def pairs_among(rooms):
    inside = set(rooms)
    return [(room, near) for room in rooms for near in around(room)[1:3] if near in inside]


def carve(rng, rooms, loops=0.0):
    """Grow a tree: from the newest room for long passages, from any for short ones."""
    winding = rng.choice([1.0, 1.0, 0.8, 0.3])
    active, pairs = [rng.choice(rooms)], set()
    fresh = set(rooms) - set(active)
    while active:
        room = active[-1] if rng.random() < winding else rng.choice(active)
        choices = [near for near in around(room) if near in fresh]
        if not choices:
            active.remove(room)
            continue
        near = rng.choice(choices)
        pairs.add(tuple(sorted((room, near))))
        fresh.remove(near)
        active.append(near)
    walls = [pair for pair in pairs_among(rooms) if pair not in pairs]
    return pairs | set(rng.sample(walls, round(len(walls) * loops)))


def braided(rng, rooms):
    """A maze with no dead end."""
    pairs, possible = carve(rng, rooms), pairs_among(rooms)
    for room in rooms:
        sides = [pair for pair in possible if room in pair]
        shut = [pair for pair in sides if pair not in pairs]
        if len(sides) - len(shut) == 1 and shut:
            pairs.add(rng.choice(shut))
    return pairs


def binary_tree(rng, rooms):
    """What the shortest macro makes: each room opens either upward or to the left."""
    inside, pairs = set(rooms), set()
    for room in rooms:
        if choices := [near for near in around(room)[::3] if near in inside]:
            pairs.add((rng.choice(choices), room))
    return pairs


def dig(rng, area):
    """Floor cells dug one at a time, on no lattice, as by a person with a mouse."""
    inside = set(block(*area))
    stack = [rng.choice(block(*area))]
    floor = set(stack)

    def can_dig(cell, source):
        ahead = 2 * cell[0] - source[0], 2 * cell[1] - source[1]
        beside = [near for near in around(cell) if near not in (source, ahead)]
        corners = [(r + ahead[0] - cell[0], c + ahead[1] - cell[1]) for r, c in beside]
        return cell in inside and floor.isdisjoint([cell, ahead, *beside, *corners])

    while stack:
        if choices := [near for near in around(stack[-1]) if can_dig(near, stack[-1])]:
            stack.append(rng.choice(choices))
            floor.add(stack[-1])
        else:
            stack.pop()
    return floor
