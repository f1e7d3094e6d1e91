@game:lattice
Feature: Covering the board

  Think of each white stone as a plus sign, five points in all. Lay plus signs until no point is
  bare, and use as few as you can. Some cover or other is easy to find. The last stone or two are
  hard to get rid of.

  @D1 @sampled
  Rule: A white stone reaches one step in each of four directions

    Source (The rules): Swapping a black stone for a white one covers that point and the points
    above, below and to either side, but none diagonally.

    With the point that it stands on, that makes five. It never reaches diagonally, and at the
    border some of its arms fall off the board. A second swap turns the stone black again.

    Scenario: In the open
      Given a 5×5 lattice
      When I swap the stone at row 3, column 3
      Then the covered points are:
        """
        .....
        ..#..
        .###.
        ..#..
        .....
        """

    Scenario: A second swap undoes the first
      Given a 5×5 lattice
      When I swap the stone at row 3, column 3
      And I swap the stone at row 3, column 3
      Then it has no white stones
      And it has 25 uncovered points

    Scenario Outline: How far a stone reaches <place>
      Given a 5×5 lattice
      When I swap the stone at row <row>, column <column>
      Then it has 25 − <covered> uncovered points

      Examples:
        | place       | row | column | covered |
        | in the open | 2   | 2      | 5       |
        | on an edge  | 1   | 2      | 4       |
        | in a corner | 1   | 1      | 3       |

    Scenario: Every arrangement of the small boards
      Given every lattice up to 4×4
      When I take each arrangement
      Then it covers just the points within 1 step of a stone

  @D2 @sampled
  Rule: A board is covered when each point is white or next to a white stone

    Source (The rules): Every point has to be white or beside a white stone, and may be covered more
    than once.

    Nothing forbids covering a point twice. It is merely *waste*, as is an arm that falls off the
    board. The pictures show a red diamond for each unit of waste, and counting it turns out to be
    the key to the whole puzzle.

    Scenario: Overlapping stones still cover
      Given the lattice:
        """
        .#.
        .#.
        .#.
        """
      Then it is covered
      And it has a waste of 6

    Scenario: Touching a stone diagonally is not enough
      Given the lattice:
        """
        ...
        .#.
        ...
        """
      Then it is not covered
      And it has 4 uncovered points

    Scenario: Every cover of the small boards
      Given every lattice up to 4×4
      When I take each arrangement
      And only those that have no uncovered points
      Then it is covered
      And some of them have at least 1 point covered more than once

    Scenario: And every other arrangement of them
      Given every lattice up to 4×4
      When I take each arrangement
      And only those that have at least 1 uncovered point
      Then it is not covered

  @D3 @complete
  Rule: The 5×5 game starts with no stones, 25 points to cover and a target of 7

    Source (Play): The counters start at no white stones, 25 uncovered points and a minimum of 7. By
    the rules, the aim is the fewest stones, each board's minimum is known, and matching it is optimal.

    A cover that reaches the target is *optimal*. A cover with a stone to spare is only a cover.

    Scenario: The counters at the start
      Given a 5×5 lattice
      Then it has 0 white stones
      And it has 25 uncovered points
      And it needs 7 stones

    Scenario: Seven stones that win
      Given the lattice:
        """
        ..#..
        #...#
        ..#..
        #...#
        ..#..
        """
      Then it has 7 white stones
      And it is optimal

    Scenario: One more is covered, but not optimal
      Given a 5×5 lattice
      When I place the stones:
        """
        ..#..
        #...#
        ..##.
        #...#
        ..#..
        """
      Then it has 8 white stones
      And it is covered
      But it is not optimal

  @D4 @sampled
  Rule: A best answer is a minimum dominating set of the grid graph

    Source (Why it's hard): It identifies the puzzle with finding a minimum dominating set of a
    square grid.

    Make each point a vertex, and join those that are one step apart. A set of vertices
    *dominates* a graph when every vertex is in it or adjacent to it, which is our rule in other
    words. The two definitions are coded separately, and compared here on every arrangement of
    some small boards.

    Scenario Outline: Covers and dominating sets are the same sets
      Given a <size> lattice
      Then its covers are the <sets> dominating sets of the grid graph
      And the smallest dominating set has <fewest> vertices
      And it needs <fewest> stones

      Examples:
        | size | sets   | fewest |
        | 2×2  | 11     | 2      |
        | 3×3  | 291    | 3      |
        | 4×4  | 28,661 | 4      |
