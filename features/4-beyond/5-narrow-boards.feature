Feature: Narrow boards, of every length

  The formula of [B3] is for wide boards. A narrow one has its two long sides so close that they
  share their waste, and each width has a formula of its own.

  These are **proved for every length**. Go along a board, keeping the least cost of each state of
  the latest line of points. That table follows from the one before in the same way every time, so
  once it repeats, up to a constant, it repeats for ever. The minimum then rises by a fixed amount in
  each period, and finitely many lengths decide any formula of this kind.

  @B10 @complete
  Rule: Each width from 1 to 15 has a formula for every length

    A board has m rows and n columns, and n is at least m.

    Scenario Outline: Widths with no exception
      Given every lattice with <m> rows, from <m> columns up
      Then it needs <stones> stones

      Examples:
        | m  | stones        |
        | 1  | ⌈n/3⌉         |
        | 2  | ⌈(n+1)/2⌉     |
        | 3  | ⌈(3n+1)/4⌉    |
        | 7  | ⌈(5n+1)/3⌉    |
        | 8  | ⌈(15n+7)/8⌉   |
        | 9  | ⌈(23n+10)/11⌉ |
        | 12 | ⌈(80n+38)/29⌉ |

    Scenario Outline: Widths with a few exceptions, past the last of them
      Given every lattice with <m> rows, from <from> columns up
      Then it needs <stones> stones

      Examples:
        | m  | from | stones        |
        | 4  | 10   | n             |
        | 5  | 8    | ⌈(6n+4)/5⌉    |
        | 11 | 34   | ⌈(38n+22)/15⌉ |

    Scenario: Four rows take one more at 5, 6 and 9
      Given every lattice from 4×4 to 4×9
      Then it needs n, n+1, n+1, n, n, n+1 stones in turn

    Scenario: Five rows take one fewer at 7
      Given every lattice from 5×5 to 5×7
      Then it needs 7, 8, 9 stones in turn

    Scenario: Eleven rows take one fewer at 11, 18, 20, 22 and 33
      Given every lattice from 11×11 to 11×33
      And only sizes where (n−11)(n−18)(n−20)(n−22)(n−33) = 0
      Then it needs ⌈(38n+22)/15⌉ − 1 stones

    Scenario: And follow their formula in between
      Given every lattice from 11×11 to 11×33
      And only sizes where (n−11)(n−18)(n−20)(n−22)(n−33) ≠ 0
      Then it needs ⌈(38n+22)/15⌉ stones

    Scenario Outline: Widths where one remainder differs
      Given every lattice with <m> rows, from <from> columns up
      And only sizes where <lengths>
      Then it needs <stones> stones

      Examples:
        | m  | from | lengths       | stones            |
        | 6  | 6    | n mod 7 ≠ 3   | ⌈(10n+4)/7⌉       |
        | 6  | 6    | n mod 7 = 3   | ⌈(10n+4)/7⌉ + 1   |
        | 10 | 17   | n mod 13 ≠ 10 | ⌈(30n+15)/13⌉     |
        | 10 | 10   | n mod 13 = 10 | ⌈(30n+15)/13⌉ − 1 |
        | 14 | 14   | n mod 22 ≠ 7  | ⌈(35n+20)/11⌉     |
        | 14 | 14   | n mod 22 = 7  | ⌈(35n+20)/11⌉ − 1 |
        | 15 | 15   | n mod 26 ≠ 18 | ⌈(44n+27)/13⌉     |
        | 15 | 15   | n mod 26 = 18 | ⌈(44n+27)/13⌉ + 1 |

    Scenario: Ten rows also take one fewer at 13 and 16
      Given every lattice from 10×11 to 10×16
      Then it needs 27, 29, 31, 34, 36, 38 stones in turn

    Scenario: Thirteen rows, on all but three remainders
      Given every lattice with 13 rows, from 13 columns up
      And only sizes where n mod 33 ≠ 13
      And only sizes where n mod 33 ≠ 17
      And only sizes where n mod 33 ≠ 20
      Then it needs ⌈(98n+49)/33⌉ stones

    Scenario Outline: Thirteen rows, on those three
      Given every lattice with 13 rows, from 13 columns up
      And only sizes where <lengths>
      Then it needs <stones> stones

      Examples:
        | lengths       | stones            |
        | n mod 33 = 13 | ⌈(98n+49)/33⌉ − 1 |
        | n mod 33 = 17 | ⌈(98n+49)/33⌉ + 1 |
        | n mod 33 = 20 | ⌈(98n+49)/33⌉ + 1 |
