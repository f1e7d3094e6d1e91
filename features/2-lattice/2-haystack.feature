Feature: The size of the haystack

  Checking a cover takes a moment. Could we simply check them all? The numbers say no, and they
  say it emphatically. Yet a huge haystack does not always mean a hard search.

  @D6
  Rule: 19×19 has 2³⁶¹ arrangements, a number of 109 digits

    Each point is black or white, so each point doubles the count. A copy of the source that reads
    "2361" has lost a superscript.

    Scenario: Listing the arrangements of small boards shows the doubling
      Given every lattice from 1×1 to 3×4
      Then it has 2^(mn) arrangements

    Scenario: A full Go board
      Given a 19×19 lattice
      Then it has 2³⁶¹ arrangements
      And its number of arrangements has 109 digits

  @D7
  Rule: At a billion a second, the arrangements of 19×19 outlast the universe

    The universe is about 1.38 × 10¹⁰ years old. It is not a close contest.

    Scenario: Waiting for the last arrangement
      Given a 19×19 lattice
      Then trying 10⁹ arrangements a second takes about 1.5 × 10⁹² whole years
      And trying 10⁹ arrangements a second takes more than 1.38 × 10¹⁰ whole years

  @D8
  Rule: The table of arrangements is right

    Scenario Outline: Exactly, and to two figures
      Given a <size> lattice
      Then it has <exactly> arrangements
      And it has about <roughly> arrangements

      Examples:
        | size  | exactly | roughly     |
        | 5×5   | 2²⁵     | 3.4 × 10⁷   |
        | 7×7   | 2⁴⁹     | 5.6 × 10¹⁴  |
        | 9×9   | 2⁸¹     | 2.4 × 10²⁴  |
        | 19×19 | 2³⁶¹    | 4.7 × 10¹⁰⁸ |

  @D5 @corrected
  Rule: From 14×14 on, a best answer for a full square is built directly, with no search

    **The source says** that the puzzle is NP-hard, and that a best answer has to be searched for.
    That is true of dominating sets in graphs at large. A full square board is a very special
    graph: from 14×14 on its minimum has a formula ([D13]), and a best placement can be written
    straight down.

    Stones a knight's move apart tile the plane with plus signs, with no overlap at all. Lay that
    pattern over the board, pull the stones just outside it onto the border, and tidy each 4×4
    corner. The work grows only with the area.

    Scenario: The pattern on a Go board
      Given a 19×19 lattice
      When I place stones by the direct construction
      Then it is optimal

    Scenario: Every square up to 100×100
      Given every square lattice from 14×14 to 100×100
      When I place stones by the direct construction
      Then it is optimal

    Scenario: A million points
      Given a 1000×1000 lattice
      When I place stones by the direct construction
      Then it has 200,796 white stones
      And it is optimal

    Scenario: Small boards are where the pattern can lose
      Given a 13×13 lattice
      When I place stones by the direct construction
      Then it has 41 white stones
      But it needs 40 stones
