@game:ormat
Feature: Templates and overlays

  A *template* is a square grid with some squares coloured. An *overlay* is a clear sheet with one
  dot in each row and each column. Stack overlays until every coloured square shows a dot and no
  blank one does.

  Brian Hayes, who made up the game, will pay you $3 for a cover, and charge you $1 for each
  overlay in it. Play a few rounds before you decide whether that is generous.

  @O1
  Rule: Six of the 512 grids of 3×3 are overlays

    Source (Opening): Overlays have one dot in each row and column, and at 3×3 the 3! = 6 of them
    are the only such grids.

    The first row's dot has three places to go, the second has two left, and the last has one.

    Scenario: The six overlays
      Given all 3×3 templates
      Then there are 512 templates
      And there are 3! overlays
      And the overlays are exactly:
        """
        100   100   010   010   001   001
        010   001   100   001   100   010
        001   010   001   100   010   100
        """

  @O2 @sampled
  Rule: A cover dots every coloured square and no blank one

    Source (Opening): The dots must reach every coloured square and no blank one, and may pile up.
    The fewer overlays that takes, the better.

    Dots may pile up as high as they like. The numbers in the pictures say how high.

    Background:
      Given the template:
        """
        100
        011
        011
        """

    Scenario: Two overlays share a square, and all is well
      When I lay the overlays:
        """
        100   100
        010   001
        001   010
        """
      Then it is covered
      And it has 1 square with piled dots

    Scenario: One overlay leaves squares bare
      When I lay the overlay:
        """
        100
        010
        001
        """
      Then it has 2 undotted squares
      And it is not covered

    Scenario: A dot on a blank spoils everything
      When I lay the overlays:
        """
        100   100   010
        010   001   100
        001   010   001
        """
      Then it has no undotted squares
      But it has 2 dotted blanks
      And it is not covered

  @O3 @sampled
  Rule: The wager pays $3 for a cover and charges $1 an overlay

    Source (The wager): Hayes pays $3 for a correct covering, and the player pays $1 for every
    overlay used.

    Background:
      Given the template:
        """
        110
        110
        001
        """
      When I am offered $3 for a cover and charged $1 an overlay

    Scenario: Two overlays make a profit
      When I lay the overlays:
        """
        100   010
        010   100
        001   001
        """
      Then I win $1

    Scenario: A wrong answer still pays for its overlays
      When I lay the overlay:
        """
        100
        010
        001
        """
      Then I lose $1

  @O4
  Rule: No 3×3 template with under three coloured squares has a cover

    Source (The wager): An overlay has three dots, so a template with fewer coloured squares has no
    cover.

    Even one overlay has three dots to put somewhere.

    Scenario: All of them
      Given every 3×3 template with fewer than 3 coloured squares
      Then it cannot be covered

  @O5
  Rule: Other 3×3 templates cannot be covered either, and "no solution" is right on exactly those

    Source (The wager): Other templates have no cover either, less obviously. A button lets the
    player say so, and pressing it on a template that has one counts as wrong.

    The game's "no solution" button is a real answer, and is judged like one. Most templates
    deserve it, and some of them look perfectly innocent. The reason is always a *squeeze*: some
    rows (in a solid line) use up the columns that they reach (dashed), and leave no dot for the
    other squares there (orange).

    Scenario: Plenty of room, and still no cover
      Given the template:
        """
        111
        011
        011
        """
      When I press the no solution button
      Then my answer is right
      And it cannot be covered

    Scenario: With one more square, "no solution" would be wrong
      Given the template:
        """
        111
        111
        011
        """
      When I press the no solution button
      Then my answer is wrong
      And it can be covered

    Scenario: Every template gets the right verdict
      Given all 3×3 templates
      Then 463 templates cannot be covered
      And the solver covers exactly the 49 ORs of overlays
