Feature: How many overlays can it take?

  Barry Cipra put two questions to Hayes: how few overlays make a given ormat, and in how many
  ways? Small cases suggest a tidy answer to the first. Each larger case then knocks one down.

  @O14 @complete
  Rule: The 64 subsets of overlays answer both questions at 3×3

    Source (Where this goes next): At 3×3, going through the 64 subsets of overlays gives both the
    minimum and the number of ways to reach it.

    With six overlays there is no need to be clever. Trying every subset also gives a plain check
    on the solver, which is clever.

    Scenario: Brute force and the solver agree on every template
      Given all 3×3 templates
      Then the 64 subsets of overlays give every minimum and count

  @O15 @complete
  Rule: The bound of k+1 overlays holds up to 3×3 and fails at 4×4

    Source (Where this goes next): Hayes conjectured that k+1 overlays always suffice for k×k, until
    his own program found otherwise at 4×4.

    Hayes expected that no k×k ormat would need more than k+1, and believed that he could prove it.

    Scenario: So far, so good
      Given all templates from 1×1 to 3×3
      Then no ormat needs more than k+1 overlays

    @refuted
    Scenario: Hayes's first guess, at 4×4
      Given all 4×4 templates
      Then the hardest ormat needs at most k+1 overlays

    Scenario: Two blanks are enough to break it
      Given the template:
        """
        1111
        1111
        1111
        1100
        """
      Then it needs k+2 overlays

  @O16 @complete
  Rule: 2,032 ormats of 4×4 need five overlays

    Source (Where this goes next): The program found that 2,032 ormats of 4×4 take five overlays.

    Scenario: Those that meet the bound
      Given all 4×4 templates
      Then 2,032 ormats need 5 overlays

  @O17 @complete
  Rule: 480 ormats of 4×4 need six

    Source (Where this goes next): It also found 480 that take six.

    Scenario: Those that break it
      Given all 4×4 templates
      Then 480 ormats need 6 overlays
      And the hardest ormat needs 6 overlays

  @O18 @complete
  Rule: A 5×5 ormat needs 8 overlays and a 6×6 one needs 10, but neither k+2 nor 2k−2 is a bound

    Source (Where this goes next): Hayes then considered k+2 and 2k−2 as bounds, and put forward
    ormats that take 8 and 10.

    Grow the counterexample to 5×5 and then 6×6, and each step costs two more. Hayes's next guesses
    were k+2 and 2k−2. These two templates refute the first and meet the second. But another 5×5
    ormat refutes them both.

    The source draws neither template. Ours are from Hakan Kjellerstrand's transcription of Hayes's
    post, `minizinc/ormat_game.mzn` in [his repository](https://github.com/hakank/hakank).

    Scenario: Eight at 5×5
      Given the template:
        """
        11111
        11111
        11111
        11111
        11000
        """
      Then it needs 8 overlays
      And it needs more than k+2 overlays

    Scenario: Ten at 6×6
      Given the template:
        """
        111111
        111111
        111111
        111111
        111111
        110000
        """
      Then it needs 10 overlays
      And it needs 2k−2 overlays

    @refuted
    Scenario Outline: Hayes's <which> guess, at 5×5
      Given all 5×5 templates
      Then the hardest ormat needs at most <guess> overlays

      Examples:
        | which  | guess |
        | second | k+2   |
        | third  | 2k−2  |

    Scenario: A staircase beats both guesses
      Given the template:
        """
        11111
        11111
        01111
        00111
        00011
        """
      Then it needs 9 overlays
      And it needs more than 2k−2 overlays
