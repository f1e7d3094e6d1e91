"""The public peers. Each prints its answer and the seconds spent in its solver.

Start-up, reading and building the model are left out of that time, in the peer's favour.
"""

import sys
import time
from pathlib import Path


def lattice(holes: list[str]) -> tuple[int, float]:
    """The fewest stones, by CP-SAT. With fewer than 8 workers it proves no bound."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    lines = range(len(holes))
    points = [
        (row, column) for row in lines for column in lines if holes[row][column] == "0"
    ]
    stone = {point: model.new_bool_var(str(point)) for point in points}
    for row, column in points:
        steps = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
        near = [(row + down, column + across) for down, across in steps]
        model.add_bool_or([stone[point] for point in near if point in stone])
    model.minimize(sum(stone.values()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 8
    started = time.perf_counter()
    assert solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value), time.perf_counter() - started


def ormat(rows: list[str]) -> tuple[int, float]:
    """The least line sum of an addmat, by HiGHS. Only that sum need be declared whole."""
    import highspy

    side = len(rows)
    highs = highspy.Highs()
    highs.silent()
    for _ in range(2 * side):
        highs.addRow(0, 0, 0, [], [])
    lines = list(range(2 * side))
    highs.addCol(1, 1, highspy.kHighsInf, len(lines), lines, [-1] * len(lines))
    highs.changeColIntegrality(0, highspy.HighsVarType.kInteger)
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if cell == "1":
                highs.addCol(0, 1, highspy.kHighsInf, 2, [row, side + column], [1, 1])
    highs.setOptionValue("mip_rel_gap", 0.0)
    started = time.perf_counter()
    highs.run()
    assert highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(highs.getObjectiveValue()), time.perf_counter() - started


if __name__ == "__main__":
    puzzle, argument = sys.argv[1:]
    solve = lattice if puzzle == "lattice" else ormat
    print(*solve(Path(argument).read_text().split()))
