Feature: The strange case of 79

  The source warns that 79 is sometimes quoted for the Go board, and offers an explanation. The
  warning is sound. The explanation does not fit the sequence.

  @D15 @complete
  Rule: 79 is not the minimum for 19×19

    Source (Why it's hard): It warns that 79 is sometimes quoted for the full board, wrongly.

    Scenario: It is not even close
      Given a 19×19 lattice
      Then a sweep finds no cover with 79 stones
      And it needs 79 + 5 stones

  @D16 @sampled
  Rule: OEIS A104519 is shifted by two

    Source (Why it's hard): OEIS A104519 holds the minima, at an offset of two.

    The On-Line Encyclopedia of Integer Sequences files these minima under another puzzle, played
    on a board one point larger all round. So its term n+2 belongs to our n×n. The sequence has no
    end. Its 23 terms below are quoted from the entry, and each is checked against the solver.

    Scenario Outline: Each term belongs to the square two smaller
      Given a square lattice of side <term> − 2
      Then it needs <value> stones

      Examples:
        | term | value |
        | 3    | 1     |
        | 4    | 2     |
        | 5    | 3     |
        | 6    | 4     |
        | 7    | 7     |
        | 8    | 10    |
        | 9    | 12    |
        | 10   | 16    |
        | 11   | 20    |
        | 12   | 24    |
        | 13   | 29    |
        | 14   | 35    |
        | 15   | 40    |
        | 16   | 47    |
        | 17   | 53    |
        | 18   | 60    |
        | 19   | 68    |
        | 20   | 76    |
        | 21   | 84    |
        | 22   | 92    |
        | 23   | 101   |
        | 24   | 111   |
        | 25   | 121   |

  @D17 @corrected @sampled
  Rule: 79 is no term of OEIS A104519, so no shift of the index gives it

    Source (Why it's hard): It puts the 79 down to a misreading of that offset.

    A misreading of the offset lands on some other term of the sequence, and the minima step from 76
    to 84 and never come back. That no square needs 79 stones is proved for every square. That the
    entry lists just these minima rests on the terms that [D16] checks. Where the 79 did come from
    cannot be computed.

    @refuted
    Scenario Outline: As the source has it, the offset <reading> gives 79
      Given a square lattice of side <term> − 2
      Then it needs 79 stones

      Examples:
        | reading       | term |
        | ignored       | 19   |
        | applied twice | 23   |

    Scenario Outline: The shift <reading>
      Given a square lattice of side <term> − 2
      Then it needs <value> stones

      Examples:
        | reading       | term | value |
        | ignored       | 19   | 68    |
        | applied once  | 21   | 84    |
        | applied twice | 23   | 101   |

    Scenario: Smaller squares stay below 79
      Given every square lattice from 1×1 to 18×18
      Then it needs at most 76 stones

    Scenario: All the others stay above
      Given every square lattice from 19×19 up
      Then it needs at least 84 stones
