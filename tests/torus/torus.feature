Feature: Lights Out on a torus

  Scenario: Wrapping the edges makes more quiet patterns
    Given a 5×5 Lights Out grid
    Then it has nullity 2
    But on a torus it has nullity 8
