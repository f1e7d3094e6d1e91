@grids
Feature: One of each result

  Scenario: Passed
    Given the Lights Out board:
      """
      010
      111
      010
      """
    Then it needs 1 press

  Scenario: False
    Given a 5×5 lattice
    Then it needs 6 stones
    And it has 22 minimum covers

  Scenario: Undecided
    Given a 60×60 lattice
    Then it has 1 minimum cover

  Scenario: Asked
    Given the lattice:
      | 0 | 1 | 0 |
    Then it needs ? stones
    And it is covered

  Scenario Outline: Rows
    Given a 1×<n> lattice
    Then it needs <stones> stones

    Examples:
      | n | stones |
      | 3 | 1      |
      | 4 | 3      |

  @X1 @refuted
  Rule: 5×5 needs 6 stones

    Scenario: Six
      Given a 5×5 lattice
      Then it needs 6 stones

  Rule: A false background

    Background:
      Given a 3×3 lattice
      Then it needs 2 stones

    Scenario: Never reached
      Then it has 10 minimum covers
