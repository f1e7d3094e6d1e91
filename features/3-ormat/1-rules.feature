@game:ormat
Feature: Templates and overlays

  A *template* is a square grid with some squares coloured. An *overlay* is a clear sheet with one
  dot in each row and each column. Stack overlays until every coloured square shows a dot and no
  blank one does.

  Brian Hayes, who made up the game, will pay you $3 for a cover, and charge you $1 for each
  overlay in it. Play a few rounds before you decide whether that is generous.

  @O1 @complete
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

  @O2 @complete
  Rule: On 3×3, a cover dots every coloured square and no blank one

    Source (Opening): The dots must reach every coloured square and no blank one, and may pile up.
    The fewer overlays that takes, the better.

    Dots may pile up as high as they like. The numbers in the pictures say how high. After three
    examples, each of the 512 templates is tried with each of the 64 sets of overlays.

    Scenario: Two overlays share a square, and all is well
      Given the template: 100/011/011
      When I lay the overlays:
        """
        100   100
        010   001
        001   010
        """
      Then it is covered
      And it has 1 square with piled dots

    Scenario: One overlay leaves squares bare
      Given the template: 100/011/011
      When I lay the overlay:
        """
        100
        010
        001
        """
      Then it has 2 undotted squares
      And it is not covered

    Scenario: A dot on a blank spoils everything
      Given the template: 100/011/011
      When I lay the overlays:
        """
        100   100   010
        010   001   100
        001   010   001
        """
      Then it has no undotted squares
      But it has 2 dotted blanks
      And it is not covered

    Scenario: Every cover keeps the rule
      Given all 3×3 templates
      When I take each set of overlays
      And only those that are covered
      Then it has no undotted squares
      And it has no dotted blanks

    Scenario: Whatever keeps the rule is a cover
      Given all 3×3 templates
      When I take each set of overlays
      And only those that use at least 1 overlay
      And only those that have no undotted squares
      And only those that have no dotted blanks
      Then it is covered
      And there are 63 of them

  @O3 @complete
  Rule: On 3×3, the wager pays $3 for a cover and charges $1 an overlay

    Source (The wager): Hayes pays $3 for a correct covering, and the player pays $1 for every
    overlay used.

    Every template is played here with every set of overlays.

    Background:
      Given all 3×3 templates
      When I am offered $3 for a cover and charged $1 an overlay
      And I take each set of overlays

    Scenario Outline: A cover earns the prize, less its overlays
      Given only those that use <overlays> overlays
      And only those that are covered
      Then I <result>

      Examples:
        | overlays | result     |
        | 1        | win $2     |
        | 2        | win $1     |
        | 3        | break even |
        | 4        | lose $1    |
        | 5        | lose $2    |
        | 6        | lose $3    |

    Scenario Outline: A wrong answer still pays for its overlays
      Given only those that use <overlays> overlays
      And only those that are not covered
      Then I <result>

      Examples:
        | overlays | result     |
        | 0        | break even |
        | 1        | lose $1    |
        | 2        | lose $2    |
        | 3        | lose $3    |
        | 4        | lose $4    |
        | 5        | lose $5    |
        | 6        | lose $6    |

  @O4 @complete
  Rule: No 3×3 template with under three coloured squares has a cover

    Source (The wager): An overlay has three dots, so a template with fewer coloured squares has no
    cover.

    Even one overlay has three dots to put somewhere.

    Scenario: All of them
      Given every 3×3 template with fewer than 3 coloured squares
      Then it cannot be covered

  @O5 @complete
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

    Scenario: The button is right on every template that has no cover
      Given all 3×3 templates
      And only those that are not ormats
      When I press the no solution button
      Then my answer is right
      And there are 463 of them

    Scenario: And wrong on all the others
      Given all 3×3 ormats
      When I press the no solution button
      Then my answer is wrong
      And there are 49 of them

    Scenario: Every template gets the right verdict
      Given all 3×3 templates
      Then 463 templates cannot be covered
      And the solver covers exactly the 49 ORs of overlays
