Feature: Lights Out, off the square

  On a square, every top row grows into a self-solving board ([L8]). Add one column, and nearly
  all of them can vanish.

  @B1 @sampled
  Rule: m×n has 2^(gcd(m+1, n+1) − 1) self-solving boards

    A self-solving square can be mirrored across a dark line, as often as you like, and every cell
    on the line sees its neighbours in pairs. So a rectangle has the boards of the largest square
    that tiles it in that way, and it turns out to have no others.

    The solver takes the gcd of two polynomials, and knows nothing of this gcd of two numbers. The
    formula is checked against it up to 100×100, and against plain elimination up to 12×12.

    Scenario: Two squares and a dark line
      Given a 2×5 Lights Out grid
      Then its self-solving boards are exactly:
        """
        00000   10001   01010   11011
        00000   01010   10001   11011
        """

    Scenario: One column fewer, and only the dark board is left
      Given a 2×4 Lights Out grid
      Then it has 1 self-solving board

    Scenario: Ten thousand rectangles
      Given every Lights Out grid from 1×1 to 100×100
      Then it has 2^(gcd(m+1, n+1) − 1) self-solving boards

    Scenario: A second way
      Given every Lights Out grid from 1×1 to 12×12
      Then elimination finds 2^(gcd(m+1, n+1) − 1) solutions of its equations

  @B2 @sampled
  Rule: A board with nullity d has no solution or else 2^d, and one board in 2^d has any

    Some sets of presses change nothing at all. These *quiet patterns* explain both why a board can
    have several solutions and why it can have none. Every press toggles an even number of a quiet
    pattern's cells, so if an odd number of them start lit, one will always be on.

    The *nullity* d is the number of independent quiet patterns. Adding any of their 2^d sums to a
    solution gives another, so the sets of presses fall 2^d to a solvable board. Up to nullity 32,
    the solver weighs every solution to find the shortest. The table agrees with OEIS A159257 and
    A075464.

    Scenario: One lamp that can never be put out
      Given the Lights Out board:
        """
        10000
        00000
        00000
        00000
        00000
        """
      Then it cannot be solved
      And this witness proves it unsolvable:
        """
        11011
        00000
        11011
        00000
        11011
        """

    Scenario: Three 5×5 boards in four are like that
      Given a 5×5 Lights Out grid
      Then 2^25 / 4 boards can be solved

    Scenario: On 4×4, trying every board finds one in 2⁴
      Given a 4×4 Lights Out grid
      Then it has nullity 4
      When I take each board
      Then 2^16 / 2^4 of them are solvable

    Scenario: The nullities of the first squares
      Given every square Lights Out grid from 1×1 to 10×10
      Then it has nullity 0, 0, 0, 4, 2, 0, 0, 0, 8, 0 in turn

    Scenario Outline: From a fully lit board
      Given a <size> Lights Out grid
      When every light is on
      Then it has nullity <nullity>
      And it has 2^<nullity> solutions
      And it needs <presses> presses

      Examples:
        | size  | nullity | presses |
        | 3×3   | 0       | 5       |
        | 4×4   | 4       | 4       |
        | 5×5   | 2       | 15      |
        | 9×9   | 8       | 25      |
        | 19×19 | 16      | 141     |
        | 39×39 | 32      | 561     |
