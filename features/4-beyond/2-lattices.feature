Feature: Every large lattice, and every best answer

  The proof of [D13] walks round the border of the board, and never uses the fact that the four
  sides are equally long. So it proves more than was asked.

  @B3 @complete
  Rule: From 23 a side, every m×n lattice needs ⌊(m+2)(n+2)/5⌋ − 4 stones

    This is **proved for all m and n** from 23 up, by the same certificate as [D13]. The formula
    was published by Gonçalves, Pinlou, Rao and Thomassé in 2011, for sides from 16. The widths from
    16 to 22 take a few seconds to prove for every length, so they are among
    [the slower records](manual/records.md).

    Scenario: Every rectangle, without end
      Given every lattice from 23×23 up
      Then it needs ⌊(m+2)(n+2)/5⌋ − 4 stones

    Scenario: Some that the certificate leaves out
      Given every lattice from 16×16 to 18×22
      Then it needs ⌊(m+2)(n+2)/5⌋ − 4 stones

    Scenario: Narrow boards can do better
      Given a 10×36 lattice
      Then ⌊(m+2)(n+2)/5⌋ − 4 comes to 87
      But it needs 84 stones

  @B4 @complete
  Rule: 19×19 has 1,682,689,266 best answers

    The needle in the haystack of [D6] is really more than a billion needles, counting reflections
    and rotations as different. The sweep that refutes 83 stones can also count the ways to place
    84, by carrying a tally with each state.

    The sweep prunes by cutting the board into two strips. Moving the cut changes which states are
    kept, so a second cut is a second check. The value agrees with OEIS A347632.

    Scenario: Counted twice
      Given a 19×19 lattice
      Then it has 1,682,689,266 minimum covers
      And a sweep with another cut counts 1,682,689,266 minimum covers

    Scenario Outline: The count jumps about wildly
      A board that only just manages its minimum has few ways to do it.

      Given a <size> lattice
      Then it has <covers> minimum covers
      And it needs <stones> stones

      Examples:
        | size  | stones | covers  |
        | 5×5   | 7      | 22      |
        | 7×7   | 12     | 2       |
        | 12×12 | 35     | 21,600  |
        | 13×13 | 40     | 18      |
        | 14×14 | 47     | 540,360 |
