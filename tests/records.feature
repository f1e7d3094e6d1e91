Feature: Slower records

  @B11 @complete
  Rule: From 16 a side, every m×n lattice needs ⌊(m+2)(n+2)/5⌋ − 4 stones

    With the narrow boards, this is the domination number of every grid, with nothing cited.

    Scenario: Every rectangle, without end
      Given every lattice from 16×16 up
      Then it needs ⌊(m+2)(n+2)/5⌋ − 4 stones

  @B12 @complete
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

  @B16 @complete
  Rule: The hardest 5×5 Lights Out boards need 15 presses, and there are 7,350

    Scenario: Every solvable board
      Given a 5×5 Lights Out grid
      When I take each solvable board
      Then it needs at most 15 presses

    Scenario Outline: By the presses that they need
      Given a 5×5 Lights Out grid
      When I take each solvable board
      Then <boards> of them need <presses> presses

      Examples:
        | presses | boards    |
        | 0       | 1         |
        | 1       | 25        |
        | 2       | 300       |
        | 3       | 2,300     |
        | 4       | 12,650    |
        | 5       | 53,130    |
        | 6       | 176,176   |
        | 7       | 467,104   |
        | 8       | 982,335   |
        | 9       | 1,596,279 |
        | 10      | 1,935,294 |
        | 11      | 1,684,446 |
        | 12      | 1,004,934 |
        | 13      | 383,670   |
        | 14      | 82,614    |
        | 15      | 7,350     |

  @B17 @complete
  Rule: The uppity triangles up to 100×100 need ⌊(k+1)²/4⌋ overlays

    Scenario: Each of them
      Given every uppity triangle up to 100×100
      Then it needs ⌊(k+1)²/4⌋ overlays

  @B18 @complete
  Rule: Every Lights Out square up to 60×60 has nullity at most 32

    So on all of these, the solver proves its presses the fewest.

    Scenario: Each of them
      Given every square Lights Out grid up to 60×60
      Then it has nullity at most 32
