Feature: Queens that guard a chessboard

  Scenario: The ordinary board
    Given an 8×8 chessboard
    Then it needs 5 queens

  Scenario: The smaller squares
    Given every square chessboard from 1×1 to 7×7
    Then it needs 1, 1, 1, 2, 3, 3, 4 queens
    And 3 of them need 1 queen

  Scenario: A formula, on some of the sizes
    Given every square chessboard from 1×1 to 7×7
    And only sizes where n > 3
    Then it needs ⌈n/2⌉ queens
