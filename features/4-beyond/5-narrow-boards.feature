Feature: Narrow boards, of every length

  The formula of [B3] is for wide boards. A narrow one has its two long sides so close that they
  share their waste, and each width has a formula of its own.

  @B10 @complete
  Rule: Each width from 1 to 15 has a formula for every length

    A board has m rows and n columns, and n is at least m. The first table has a row for each
    width, and the second has the lengths that those rows leave out.

    Scenario Outline: The fifteen widths
      Given every lattice with <m> rows, from <m> columns up
      And only sizes where <lengths>
      Then it needs <stones> stones

      Examples:
        | m  | stones        | lengths                         |
        | 1  | ⌈n/3⌉         | n ≥ m                           |
        | 2  | ⌈(n+1)/2⌉     | n ≥ m                           |
        | 3  | ⌈(3n+1)/4⌉    | n ≥ m                           |
        | 4  | n             | n is none of 5, 6, 9            |
        | 5  | ⌈(6n+4)/5⌉    | n ≠ 7                           |
        | 6  | ⌈(10n+4)/7⌉   | n mod 7 ≠ 3                     |
        | 7  | ⌈(5n+1)/3⌉    | n ≥ m                           |
        | 8  | ⌈(15n+7)/8⌉   | n ≥ m                           |
        | 9  | ⌈(23n+10)/11⌉ | n ≥ m                           |
        | 10 | ⌈(30n+15)/13⌉ | n mod 13 is none of 0, 3, 10    |
        | 11 | ⌈(38n+22)/15⌉ | n is none of 11, 18, 20, 22, 33 |
        | 12 | ⌈(80n+38)/29⌉ | n ≥ m                           |
        | 13 | ⌈(98n+49)/33⌉ | n mod 33 is none of 13, 17, 20  |
        | 14 | ⌈(35n+20)/11⌉ | n mod 22 ≠ 7                    |
        | 15 | ⌈(44n+27)/13⌉ | n mod 26 ≠ 18                   |

    @figure:period
    Scenario Outline: The other lengths, which are at most a stone off
      Both tables are **proved for every length**. Go along a board, keeping the least cost of each
      state of the latest line of points. That list of costs follows from the one before in the same
      way every time, so once it repeats, up to a constant, it repeats for ever. The minimum then
      rises by a fixed amount in each *period*, and finitely many lengths decide any such formula.

      Given every lattice with <m> rows, from <from> columns up
      And only sizes where <lengths>
      Then it needs <stones> stones

      Examples:
        | m  | from | stones            | lengths                        |
        | 4  | 4    | n + 1             | n is one of 5, 6, 9            |
        | 5  | 5    | ⌈(6n+4)/5⌉ − 1    | n = 7                          |
        | 6  | 6    | ⌈(10n+4)/7⌉ + 1   | n mod 7 = 3                    |
        | 10 | 10   | ⌈(30n+15)/13⌉ − 1 | n mod 13 = 10                  |
        | 10 | 10   | ⌈(30n+15)/13⌉ − 1 | n is one of 13, 16             |
        | 10 | 17   | ⌈(30n+15)/13⌉     | n mod 13 is one of 0, 3        |
        | 11 | 11   | ⌈(38n+22)/15⌉ − 1 | n is one of 11, 18, 20, 22, 33 |
        | 13 | 13   | ⌈(98n+49)/33⌉ − 1 | n mod 33 = 13                  |
        | 13 | 13   | ⌈(98n+49)/33⌉ + 1 | n mod 33 is one of 17, 20      |
        | 14 | 14   | ⌈(35n+20)/11⌉ − 1 | n mod 22 = 7                   |
        | 15 | 15   | ⌈(44n+27)/13⌉ + 1 | n mod 26 = 18                  |
