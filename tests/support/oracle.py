"""Life at its plainest: a board is a set of (x, y). It shares no code with the engine."""

SIDES = [(0, -1), (-1, 0), (1, 0), (0, 1)]
CORNERS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
CLASSES = [(sides + corners, sides) for sides in range(5) for corners in range(5)]


def by_totals(births, survivals):
    """A step is the (total, sides) classes that give birth, and those that survive."""
    return {c for c in CLASSES if c[0] in births}, {c for c in CLASSES if c[0] in survivals}


LIFE = by_totals({3}, {2, 3})


def spelled(steps):
    def half(classes):
        return "".join(f"{total}{'abcde'[sides]}" for total, sides in sorted(classes))

    return " + ".join(f"{half(births)}/{half(survivals)}" for births, survivals in steps)


def picture(text):
    """The cells of a text picture in which `o` is alive."""
    return {(x, y) for y, row in enumerate(text.split()) for x, mark in enumerate(row) if mark == "o"}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def at_origin(cells):
    return moved(cells, -min(x for x, _ in cells), -min(y for _, y in cells)) if cells else set()


def classes_of(cells, box=None, wrap=False):
    """The class of every cell of the box, or of every cell near a live one."""
    if box:
        left, top, width, height = box
        places = [(left + x, top + y) for x in range(width) for y in range(height)]
    else:
        places = {(x + dx, y + dy) for x, y in cells for dx, dy in [(0, 0), *SIDES, *CORNERS]}

    def count(x, y, offsets):
        around = [(x + dx, y + dy) for dx, dy in offsets]
        if wrap:
            around = [((x - left) % width + left, (y - top) % height + top) for x, y in around]
        return sum(place in cells for place in around)

    return {(x, y): (count(x, y, SIDES + CORNERS), count(x, y, SIDES)) for x, y in places}


def step(cells, rule=LIFE, box=None, wrap=False):
    births, survivals = rule
    return {p for p, c in classes_of(cells, box, wrap).items() if c in (survivals if p in cells else births)}


def history(cells, generations, steps=(LIFE,), box=None, wrap=False, start=0):
    boards = [set(cells)]
    for generation in range(start, start + generations):
        boards.append(step(boards[-1], steps[generation % len(steps)], box, wrap))
    return boards


def first_fate(boards, steps=(LIFE,)):
    """The first fate that a run showing these boards may declare, and when."""
    cycle = len(steps)
    even_cycle = cycle * (1 + cycle % 2)
    for now, board in enumerate(boards):
        if not board and not any((0, 0) in births for births, _ in steps):
            return "extinct", now
        if now >= cycle and all(boards[now - back] == board for back in range(cycle + 1)):
            return "still", now
        if now >= even_cycle and all(boards[now - back] == boards[now - back % 2] for back in range(even_cycle + 1)):
            return "period-2", now
    return "running", len(boards) - 1


GLIDER = picture(".o. ..o ooo")
