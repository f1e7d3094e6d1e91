Feature: Slower records

  @B11
  Rule: From 16 a side, every m×n lattice needs ⌊(m+2)(n+2)/5⌋ − 4 stones

    With the narrow boards, this is the domination number of every grid, with nothing cited.

    Scenario: Every rectangle, without end
      Given every lattice from 16×16 up
      Then it needs ⌊(m+2)(n+2)/5⌋ − 4 stones

  @B12
  Rule: The squares from 23×23 to 27×27 have these numbers of best answers

    OEIS A347632 ends at 22×22.

    Scenario Outline: Counted
      Given a <size> lattice
      Then it needs <stones> stones
      And it has <covers> minimum covers

      Examples:
        | size  | stones | covers              |
        | 23×23 | 121    | 3,618,067,035,568   |
        | 24×24 | 131    | 4,300,274,727,896   |
        | 25×25 | 141    | 225,497,100,482     |
        | 26×26 | 152    | 660,975,845,392     |
        | 27×27 | 164    | 537,098,827,833,920 |
