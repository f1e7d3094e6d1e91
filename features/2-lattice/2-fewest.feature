Feature: The fewest stones

  "Needs" makes two promises: that many stones are enough, and no fewer are. A picture keeps the
  first. The second is about all the placements that nobody drew, and takes a computation.

  One such computation is a *sweep*. It fills the board a row at a time in every way that could
  still come in under a given number of stones, and reports whether any way reaches the bottom.

  Each stone has five arms, and an arm either covers a new point or is waste. So for any cover,
  5 × stones = points + waste. Watch where the diamonds gather as the boards grow.

  @D9 @complete
  Rule: 5×5 needs 7 stones

    Source (Why it's hard): The table gives 7 stones for 5×5, as proved by an exact solver.

    Five plus signs have just enough arms for 25 points, but they cannot be packed into the corners.

    Scenario: Seven, and not six
      Given a 5×5 lattice
      Then it needs 7 stones
      And a sweep finds no cover with 6 stones

  @D10 @complete
  Rule: 7×7 needs 12 stones

    Source (Why it's hard): The table gives 12 stones for 7×7, as proved by an exact solver.

    Scenario: Twelve, and not eleven
      Given a 7×7 lattice
      Then it needs 12 stones
      And a sweep finds no cover with 11 stones

  @D11 @complete
  Rule: 9×9 needs 20 stones

    Source (Why it's hard): The table gives 20 stones for 9×9, as proved by an exact solver.

    Scenario: Twenty, and not nineteen
      Given a 9×9 lattice
      Then it needs 20 stones
      And a sweep finds no cover with 19 stones

  @D12 @complete
  Rule: 19×19 needs 84 stones

    Source (Why it's hard): The full board takes just 84 stones.

    This is the picture from [the opening page](index.md#the-board). Its middle is perfect, and its
    waste lies near the border. That is also how the lower bound goes. 83 stones could afford a waste
    of 54, and a lap of the border shows that every cover wastes at least 55. The lap leaves a
    *certificate*, a list of numbers from which a short program can check that again.
    [How the proofs work](proofs.md#the-go-board-worked-through) goes through it.

    A sweep of the whole board then says the same a second way. Both are computed on every run, and
    neither knows the formula.

    Scenario: Eighty-four, and not eighty-three
      Given a 19×19 lattice
      Then it needs 84 stones
      And a sweep finds no cover with 83 stones

    Scenario: The count of waste behind it
      Given a 19×19 lattice
      When I play a best answer
      Then it has a waste of 59
      And 5 × 83 − 361 comes to 54
      But its outer 9 rings waste at least 55 in every cover

    Scenario: Why a lap is quicker than a sweep
      The nine rings are all of the board but its centre. What a lap gains is a narrower frontier.

      Given a 19×19 lattice
      Then a frontier 9 points wide has 3,363 states
      But a frontier 19 points wide has 22,619,537 states

  @D13 @complete
  Rule: From 14×14 on, n×n needs ⌊(n+2)²/5⌋ − 4 stones

    Source (Why it's hard): From n = 14 on, the minimum for n×n is ⌊(n+2)²/5⌋ − 4, a formula that it
    calls proven.

    This is **proved for all n**. Up to 22 each square is solved by itself. From 23 on, a single
    certificate shows that the border wastes too much for any fewer stones, however long its sides,
    and the knight's-move pattern of [D5] meets that bound.

    Scenario: Every square, without end
      Given every square lattice from 14×14 up
      Then it needs ⌊(n+2)²/5⌋ − 4 stones

    Scenario: The frontier of that certificate
      Given a 23×23 lattice
      Then a frontier 11 points wide has 19,601 states

    Scenario: The last exception
      Given a 13×13 lattice
      Then ⌊(n+2)²/5⌋ − 4 comes to 41
      But it needs 40 stones

  @D14 @complete
  Rule: ⌊(n+2)²/5⌋ − 4 gives 84 at n = 19

    Source (Why it's hard): That formula yields 84 for 19×19.

    Scenario: The formula and the solver meet
      Given a 19×19 lattice
      Then ⌊(n+2)²/5⌋ − 4 comes to 84
      And it needs ⌊(n+2)²/5⌋ − 4 stones
