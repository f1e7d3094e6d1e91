@game:lights @game:self-solving
Feature: Boards that solve themselves

  Lights Out is played on a grid of lamps. Pressing one toggles it and its neighbours above,
  below, left and right, and the aim is a dark board. Order never matters and a second press
  undoes the first, so a solution is just a set of cells.

  Now suppose you are too lazy to think, and press exactly the lamps that were lit at the start.
  Usually that makes a mess. Once in a while it clears the board, and we call such a board
  *self-solving*. How many are there?

  @L1 @complete
  Rule: 2×2 has four self-solving boards

    Source (Question): It lists four 2×2 boards that are cleared by pressing just their lit cells.

    On the smallest square the answer fits on one line: the dark board, which needs no press at
    all, the two diagonals, and the full board.

    Scenario: The four boards
      Given a 2×2 Lights Out grid
      Then its self-solving boards are exactly:
        """
        10   01   11   00
        01   10   11   00
        """

    Scenario: A lone lamp passes its light to its neighbours
      Given the Lights Out board:
        """
        10
        00
        """
      Then it is not self-solving

  @L2 @complete
  Rule: 3×3 has eight self-solving boards

    Source (Question): A script turned up eight such boards at 3×3, and all eight are shown.

    Of all the boards there are to try, eight survive. The diagonals are back, but the full board is
    not, so the pattern is not simply "whatever looks symmetric".

    Scenario: The eight boards
      Given a 3×3 Lights Out grid
      Then it has 8 self-solving boards
      And its self-solving boards are exactly:
        """
        100   001   000   011   101   010   110   111
        010   010   000   111   000   101   111   101
        001   100   000   110   101   010   011   111
        """

    Scenario: The full board leaves a diamond behind
      Given a 3×3 Lights Out grid
      When every light is on
      And I press every lit cell
      Then the board is:
        """
        010
        101
        010
        """
