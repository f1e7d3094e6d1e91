Feature: A missing number

  Most templates have no cover. The lucky ones are the *ormats*, and there are few enough at 3×3
  to sort by their number of dots. One number never comes up.

  @O9 @sampled
  Rule: A template can be covered exactly when it is an OR of permutation matrices

    Source (The gap at four): The templates that can be covered, the ormats, are the Boolean ORs of
    sets of permutation matrices.

    An overlay is a permutation matrix, and stacking clear sheets is a Boolean OR: hence the name.
    The solver never stacks anything, so it is a real test to build every OR by brute force and
    compare. This is checked for every template up to 4×4.

    Scenario Outline: Stacking and solving agree
      Given all <size> templates
      Then the solver covers exactly the <ormats> ORs of overlays

      Examples:
        | size | ormats |
        | 2×2  | 3      |
        | 3×3  | 49     |
        | 4×4  | 7,443  |

  @O10 @complete
  Rule: Six 3×3 ormats have three dots, and they are the overlays

    Source (The gap at four): The ormats with three coloured squares are the six overlays.

    Scenario: Three dots, one overlay
      Given all 3×3 templates
      Then 6 ormats have 3 dots
      And 6 ormats need 1 overlay

  @O11 @complete
  Rule: 3×3 ormats with 5, 6, 7, 8 and 9 dots exist

    Source (The gap at four): Each number of coloured squares from five to nine occurs.

    Scenario Outline: One of each
      Given the template: <example>
      Then it has <dots> coloured squares
      And it can be covered

      Examples:
        | dots | example     |
        | 5    | 100/011/011 |
        | 6    | 110/011/101 |
        | 7    | 110/111/011 |
        | 8    | 111/111/110 |
        | 9    | 111/111/111 |

    Scenario: How many of each
      Given all 3×3 templates
      Then 9 ormats have 5 dots
      And 6 ormats have 6 dots
      And 18 ormats have 7 dots
      And 9 ormats have 8 dots
      And 1 ormat has 9 dots

  @O12 @complete
  Rule: No 3×3 ormat has four dots, the only such count from 3 to 9

    Source (The gap at four): No ormat has four coloured squares, and no other count above two is
    missing.

    Three dots are [O10] and five to nine are [O11]. Between them they account for every ormat.

    Scenario: The gap
      Given all 3×3 templates
      Then no ormat has 4 dots
      And there are 6 + 9 + 6 + 18 + 9 + 1 ormats

    Scenario: The fourth square is always out of reach
      Given the template:
        """
        110
        010
        001
        """
      Then it has 4 coloured squares
      And it cannot be covered

  @O13 @sampled
  Rule: Two permutations never differ in exactly one place

    Source (The gap at four): Four dots would take two overlays that differ in a single place, and
    permutations cannot do that.

    Here is the reason for the gap. A dot that changes column walks into another dot's column, and
    that dot has to move as well. So a second overlay brings at least two new squares, or none.
    The argument holds at every size, and is checked here up to 6×6.

    Scenario: The fifteen pairs at 3×3
      Given all 3×3 templates
      Then no pair of overlays differs in 1 row
      But 9 pairs of overlays differ in 2 rows
      And 6 pairs of overlays differ in 3 rows

    Scenario: The same gap, up to 6×6
      Given all templates from 2×2 to 6×6
      Then no pair of overlays differs in 1 row
      And no ormat has k+1 dots
