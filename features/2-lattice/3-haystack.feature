Feature: The size of the haystack

  Checking a cover takes a moment. Could we simply check them all? The numbers say no, and they
  say it emphatically. Yet a huge haystack does not always mean a hard search.

  @D18 @sampled
  Rule: Checking a cover takes one look at each point, however large the board

    Source (Easy to check. Hard to solve.): Whether a board is covered can be seen at a glance.

    A look takes in a point and its neighbours, and nothing else matters to that point. So the work
    grows only with the area, and it can stop at the first point that is bare.

    Scenario: Every board up to 12×12
      Given every lattice from 1×1 to 12×12
      When I play a best answer
      Then checking it point by point takes mn looks

    Scenario: A million points
      Given a 1000×1000 lattice
      When I place stones by the direct construction
      Then checking it point by point takes 1,000,000 looks

    Scenario: A gap ends the check early
      Given the lattice: 010/000/010
      Then checking it point by point takes 4 looks

  @D6 @sampled
  Rule: 19×19 has 2³⁶¹ arrangements, a number of 109 digits

    Source (Why it's hard): The white points of 19×19 can be chosen in 2³⁶¹ ways, a number with 109
    digits.

    Each point is black or white, so each point doubles the count. A copy of the source that reads
    "2361" has lost a superscript.

    Arrangements are really listed and counted only on boards of up to 16 points. For larger ones,
    the step applies the rule of doubling: nobody has listed 2³⁶¹. So this claim is argued for the Go
    board and tested on small ones, and so are the two that follow from it.

    Scenario: Listing the arrangements of small boards shows the doubling
      Given every lattice up to 3×4
      Then it has 2^(mn) arrangements

    Scenario: A full Go board
      Given a 19×19 lattice
      Then it has 2³⁶¹ arrangements
      And its number of arrangements has 109 digits

  @D7 @sampled
  Rule: At a billion a second, the arrangements of 19×19 outlast the universe

    Source (Why it's hard): Going through them at a billion a second would last far longer than the
    universe has.

    The age of the universe, about 1.38 × 10¹⁰ years, is taken as given. It is not a close contest.

    Scenario: Waiting for the last arrangement
      Given a 19×19 lattice
      Then trying 10⁹ arrangements a second takes about 1.5 × 10⁹² whole years
      And trying 10⁹ arrangements a second takes more than 1.38 × 10¹⁰ whole years

  @D8 @sampled
  Rule: 5×5, 7×7, 9×9 and 19×19 have 2²⁵, 2⁴⁹, 2⁸¹ and 2³⁶¹ arrangements

    Source (Why it's hard): A table gives the arrangements of four boards, as powers of two and
    rounded to two figures.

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

  @D5 @corrected @complete
  Rule: The 84 stones of 19×19 need no search: a pattern and four small corners give them

    Source (Why it's hard): The arrangements cannot be listed, so one has to search, and locating
    the 84 stones is where the difficulty lies.

    The source is right that the general problem is NP-hard. That is cited here and not computed,
    and [B8] shows where it bites. It goes too far only in saying that this board's stones have to be
    searched for, since a full square is a very special graph.

    Stones a knight's move apart tile the plane with plus signs, with no overlap at all. Lay that
    pattern over the board, pull the stones just outside it onto the border, and tidy each 4×4
    corner. Only those corners and the pattern's shift are found by trial, which is the same small
    job on every board. The rest of the work grows only with the area.

    @refuted
    Scenario: As the source has it, one has to search, so a pattern falls short
      Given a 19×19 lattice
      When I place stones by the direct construction
      Then it is not optimal

    Scenario: The pattern on a Go board
      Given a 19×19 lattice
      When I place stones by the direct construction
      Then it has 84 white stones
      And it is optimal

    Scenario: So too on every square from 14×14 to 100×100
      Given every square lattice from 14×14 to 100×100
      When I place stones by the direct construction
      Then it is optimal

    Scenario: A million points
      Given a 1000×1000 lattice
      When I place stones by the direct construction
      Then it has 200,796 white stones
      And it is optimal

    Scenario: Small boards are where the pattern can lose
      It takes 41 stones here, and a search finds the 40 of [D13].

      Given a 13×13 lattice
      When I place stones by the direct construction
      Then it has 41 white stones
      And it is not optimal
