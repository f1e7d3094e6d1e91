Feature: Every board of a kind

  So far most questions have been about one board. These are about all the boards of some kind: how
  many have a property, whether any has, and whether all do. Three steps ask them. One takes the
  boards, one keeps those that pass a test, and one counts.

  @B13 @complete
  Rule: The hardest 4×4 Lights Out boards need 7 presses, and there are 32

    Most solvable boards need four or five presses, and the chart falls away steeply on both sides.

    On 5×5 the hardest boards need 15 presses, and the fully lit board of [B2] is one of 7,350 that
    do. Most need about ten. That takes a walk through 8,388,608 boards, so it is among
    [the slower records](manual/records.md#the-55-boards-by-presses), which has the whole count.

    Scenario: Every solvable 4×4 board
      Given a 4×4 Lights Out grid
      When I take each solvable board
      Then it needs at most 7 presses
      And 32 of them need 7 presses

    Scenario: The hardest are of just a few kinds
      Given a 4×4 Lights Out grid
      When I take each solvable board
      And only those that need 7 presses
      Then there are 6 of them up to symmetry

  @B14 @sampled
  Rule: Every self-solving square is symmetric about both diagonals

    The reason is short. Write the board as a matrix X over GF(2), and let T be the matrix with 1s
    just beside its diagonal. Then TX adds up the neighbours above and below each cell, and XT those
    to its left and right. So by [L3], X solves itself exactly when TX = XT.

    The n powers I, T, T², … all commute with T, and they are independent, since each reaches one
    diagonal further out than the last. Their sums are 2ⁿ boards, and by [L8] there are no others. T
    is symmetric about both diagonals, so its powers and their sums are too.

    Scenario: Every one up to 12×12
      Given every square Lights Out grid up to 12×12
      When I take each self-solving board
      Then it is symmetric about both diagonals

    Scenario: A mirror from left to right is another matter
      Given a 5×5 Lights Out grid
      When I take each self-solving board
      Then 8 of them are symmetric left to right
      And there are 20 of them up to symmetry

    Scenario: How many kinds each size has
      Given every square Lights Out grid up to 5×5
      When I take each self-solving board
      Then there are 2, 3, 6, 10, 20 of them up to symmetry

  @B15 @complete
  Rule: 5×5 and 8×8 each have just two best answers with no two stones adjacent

    Stones side by side cover each other, which looks like pure waste. Yet nearly all the best
    answers on these boards have such a pair. The waste has to go somewhere.

    Scenario: Two of the 22 on 5×5
      Given a 5×5 lattice
      When I take each minimum cover
      Then there are 22 of them
      And 2 of them have no pairs of adjacent stones

    Scenario: Two of the 52 on 8×8, and they are mirror images
      Given an 8×8 lattice
      When I take each minimum cover
      And only those that have no pairs of adjacent stones
      Then there are 2 of them
      And there is 1 of them up to symmetry
