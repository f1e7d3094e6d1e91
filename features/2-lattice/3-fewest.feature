Feature: The fewest stones

  "Needs" makes two promises: that many stones are enough, and no fewer are. A picture keeps the
  first. The second is about all the placements that nobody drew, and takes a computation.

  In the pictures, a diamond marks *waste*: a point covered twice, or a stone with an arm off the
  board. Watch where it gathers as the boards grow.

  @D9
  Rule: 5×5 needs 7 stones

    Five plus signs have just enough arms for 25 points, but they cannot be packed into the corners.

    Scenario: Seven, and not six
      Given a 5×5 lattice
      Then it needs 7 stones
      And a sweep finds no cover with 6 stones

  @D10
  Rule: 7×7 needs 12 stones

    Scenario: Twelve, and not eleven
      Given a 7×7 lattice
      Then it needs 12 stones
      And a sweep finds no cover with 11 stones

  @D11
  Rule: 9×9 needs 20 stones

    Scenario: Twenty, and not nineteen
      Given a 9×9 lattice
      Then it needs 20 stones
      And a sweep finds no cover with 19 stones

  @D12
  Rule: 19×19 needs 84 stones

    The middle of the board is perfect, and all the waste lies near the border. That is also how
    the lower bound goes: 83 stones could afford a waste of 54, and the outer rings of points alone
    are shown to waste more. A sweep of the whole board, row by row, then says the same a second
    way. Both are computed on every run, and neither knows the formula.

    Scenario: Eighty-four, and not eighty-three
      Given a 19×19 lattice
      Then it needs 84 stones
      And a sweep finds no cover with 83 stones

  @D13
  Rule: From 14×14 on, n×n needs ⌊(n+2)²/5⌋ − 4 stones

    This is **proved for all n**. Up to 22 each square is solved by itself. From 23 on, a single
    certificate shows that the border wastes too much for any fewer stones, however long its sides,
    and the knight's-move pattern of [D5] meets that bound.

    Scenario: Every square, without end
      Given every square lattice from 14×14 up
      Then it needs ⌊(n+2)²/5⌋ − 4 stones

    Scenario: The last exception
      Given a 13×13 lattice
      Then ⌊(n+2)²/5⌋ − 4 comes to 41
      But it needs 40 stones

  @D14
  Rule: The formula gives 84 at 19

    Scenario: The formula and the solver meet
      Given a 19×19 lattice
      Then ⌊(n+2)²/5⌋ − 4 comes to 84
      And it needs ⌊(n+2)²/5⌋ − 4 stones
