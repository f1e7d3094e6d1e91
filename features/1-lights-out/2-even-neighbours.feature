Feature: Even neighbours

  Trying every board stops being fun at once: each new cell doubles the work. The way out is to
  stop thinking about the whole board, and ask what happens to one cell.

  @L3 @sampled @figure:cancel
  Rule: A board is self-solving exactly when each cell has an even number of lit neighbours

    Source (Answer 1): A board qualifies if, and only if, every entry has an even number of
    neighbours that are 1, whether the entry itself is 1 or 0.

    A lit cell is pressed, and that press puts it out. A dark cell is left alone. Either way, a
    cell's own part in the story leaves it dark, and after that each lit neighbour toggles it once.
    It ends dark when those come in pairs.

    That argument holds at every size. Here it is checked by really pressing the buttons, on every
    board up to 4×4.

    Scenario Outline: Both tests keep the same boards
      Given a <size> Lights Out grid
      Then pressing and counting neighbours pick out the same <kept> boards

      Examples:
        | size | kept |
        | 1×1  | 2    |
        | 2×2  | 4    |
        | 3×3  | 8    |
        | 4×4  | 16   |

    Scenario: The rectangles agree as well
      Given every Lights Out grid from 1×1 to 3×4
      Then pressing and counting neighbours pick out the same 2^(gcd(m+1, n+1) − 1) boards

    Scenario: Dark cells count too
      Each lamp here has no lit neighbour, which is even. The dark cell between them has two, but
      the two below have one each, and light up.

      Given the Lights Out board:
        """
        101
        000
        000
        """
      When I press every lit cell
      Then the board is:
        """
        000
        101
        000
        """

  @L4 @sampled
  Rule: Even neighbours make a linear system over GF(2)

    Source (Answer 1): The condition can be solved as linear equations over GF(2), and the nine for
    3×3 are written out.

    Write x₁₂ for the cell in row 1, column 2: 1 if lit and 0 if dark. Add with 1 + 1 = 0, the
    arithmetic called GF(2). "An even number of lit neighbours" then reads "the neighbours add up
    to zero", one equation for each cell, and school algebra can take over.

    Scenario: The nine equations of 3×3
      Given a 3×3 Lights Out grid
      Then its equations are:
        """
        x12 + x21             = 0
        x11 + x13 + x22       = 0
        x12 + x23             = 0
        x11 + x22 + x31       = 0
        x12 + x21 + x23 + x32 = 0
        x13 + x22 + x33       = 0
        x21 + x32             = 0
        x22 + x31 + x33       = 0
        x23 + x32             = 0
        """
      And elimination finds 8 solutions of its equations

    Scenario: The equations of 4×4 have as many solutions as pressing finds
      Given a 4×4 Lights Out grid
      Then elimination finds 16 solutions of its equations
      And pressing and counting neighbours pick out the same 16 boards
