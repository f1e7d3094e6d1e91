Feature: Counting the dots

  An OR forgets how many dots lie on a square. Cipra's idea was to remember. Add the overlays as
  ordinary numbers, and the result, their *addmat*, obeys a law that makes lower bounds possible.

  @O19 @sampled
  Rule: Each row and column of an addmat of r overlays adds up to r

    Source (Where this goes next): If r permutation matrices are added as whole numbers, every row
    and column of the sum comes to r.

    Every overlay puts one dot in every line, so this holds at all sizes. It is checked here on one
    stack by eye, and on best covers of the *uppity triangles*. Those are staircases: the upper
    triangle of a square, with one more diagonal beneath it.

    Scenario: Four overlays, and four in every line
      Given the template:
        """
        111
        111
        110
        """
      When I lay the overlays:
        """
        100   010   001   001
        001   001   100   010
        010   100   010   100
        """
      Then the addmat is:
        """
        1 1 2
        1 1 2
        2 2 0
        """
      And every line of the addmat adds up to 4
      And it is covered

    Scenario: Taller stacks
      Given every uppity triangle from 1×1 to 12×12
      When I play a best answer
      Then every line of the addmat adds up to ⌊(k+1)²/4⌋

  @O20 @complete
  Rule: On 3×3, the ormat is its addmat's shadow

    Source (Where this goes next): Turning each positive entry of that sum into 1 gives the ormat
    back.

    Shine a light through the stack, and a pile of three dots looks just like one. To cover a
    template with r overlays, then, is to write positive numbers on its coloured squares so that
    every line adds up to r.

    Scenario: From numbers back to squares
      Given the template:
        """
        110
        111
        011
        """
      When I lay the overlays:
        """
        100   010   100
        010   100   001
        001   001   010
        """
      Then the addmat is:
        """
        2 1 0
        1 1 1
        0 1 2
        """
      And the addmat's shadow is:
        """
        110
        111
        011
        """
      And it is covered

    Scenario: Every cover of every template
      Given all 3×3 templates
      When I take each set of overlays
      And only those that are covered
      Then it is its addmat's shadow
      And there are 63 of them

  @O21 @complete
  Rule: The 7×7 uppity triangular ormat needs 16 overlays

    Source (Where this goes next): Cipra used the addmat to show that a 7×7 ormat, known as uppity
    triangular, takes 16 overlays or more.

    The source names this ormat without drawing it. The template below, where square (i, j) is
    coloured when j ≥ i − 1, is from the transcription that [O18] draws on. That it is the one called
    "uppity" is our inference.

    The last three rows (in the solid line) keep to the last four columns (dashed). Every overlay
    therefore has just one dot left for the orange block above them, and that block has sixteen
    squares. Cipra showed "at least 16". The solver finds that 16 are also enough.

    Scenario: Sixteen, on a board only seven wide
      Given the template:
        """
        1111111
        1111111
        0111111
        0011111
        0001111
        0000111
        0000011
        """
      Then it needs 16 overlays

    Scenario: Cipra's other question, for his own triangle
      Given the 7×7 uppity triangle
      Then it has 2,143,296 minimum covers
