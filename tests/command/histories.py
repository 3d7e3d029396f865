"""Seeded builds of a made-up program, with the noise of sampling and of a shared machine."""

import random

COSTS = {
    "main;parse;lex": 1500,
    "main;parse": 700,
    "main;render;layout": 1200,
    "main;render;paint": 2000,
    "main;load": 900,
    "main;save": 500,
    "main;sort": 400,
    "main;log": 300,
    "main;hash": 300,
    "main;copy": 200,
}


def builds(count, seed=1, **factors):
    """Folded text for each. `paint=lambda build: 2` doubles that function, from build 1 on."""
    chance = random.Random(seed)
    for build in range(1, count + 1):
        speed = chance.gauss(1, 0.04)
        lines = []
        for stack, cost in COSTS.items():
            cost *= speed * factors.get(stack.split(";")[-1], lambda _: 1)(build)
            lines.append(f"{stack} {max(round(chance.gauss(cost, cost**0.5)), 0)}\n")
        yield "".join(lines)


def between(first, last, factor):
    return lambda build: factor if first <= build <= last else 1
