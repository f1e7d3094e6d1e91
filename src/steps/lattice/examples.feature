Feature: The steps of the lattice puzzle

  `gridproof steps` shows one of these scenarios beside each step.

  Example:
    Given a 19×19 lattice
    Then it needs 84 stones

  Example:
    Given a square lattice of side 7 − 2
    Then it needs 7 stones

  Example:
    Given the lattice: 010/000/010
    Then it has 2 uncovered points

  Example:
    Given every square lattice from 1×1 to 4×4
    Then it needs n stones

  Example:
    Given every lattice from 1×1 to 1×50
    Then it needs ceil(n/3) stones

  Example:
    Given every square lattice from 23×23 up
    Then it needs floor((n+2)^2/5) - 4 stones

  Example:
    Given every lattice from 23×23 up
    Then it needs ⌊(m+2)(n+2)/5⌋ − 4 stones

  Example:
    Given a 5×5 lattice
    When I swap the stone at row 3, column 3
    Then it has 20 uncovered points

  Example:
    Given a 2×3 lattice
    When I place the stones: 100/001
    Then it is covered

  Example:
    Given a 100×100 lattice
    When I place stones by the direct construction
    Then it is optimal

  Example:
    Given a 7×7 lattice
    Then it needs 12 stones

  Example:
    Given the lattice: 100/001
    Then it has 2 white stones

  Example:
    Given a 5×5 lattice
    Then it has 25 uncovered points

  Example:
    Given the lattice: 100/000
    Then the covered points are: 110/100

  Example:
    Given a 5×5 lattice
    Then a sweep finds no cover with 6 stones

  Example:
    Given a 5×5 lattice
    Then a sweep with another cut counts 22 minimum covers

  Example:
    Given a 2×2 lattice
    Then its covers are the 11 dominating sets of the grid graph

  Example:
    Given a 3×3 lattice
    Then the smallest dominating set has 3 vertices

  Example:
    Given a 5×5 lattice
    Then it has about 3.4 × 10^7 arrangements

  Example:
    Given a 5×5 lattice
    Then its number of arrangements has 8 digits

  Example:
    Given a 7×7 lattice
    Then trying 1,000,000 arrangements a second takes 17 whole years

  Example:
    Given a 9×9 lattice
    When I play a best answer
    Then it has 20 white stones

  Example:
    Given a 1×3 lattice
    When I play a best answer
    Then the board is: 010

  Example:
    Given the lattice: 010/010/010
    Then it is covered

  Example:
    Given the lattice: 100/001
    Then it is optimal

  Example:
    Given the lattice: 101/010
    Then it is not optimal

  Example:
    Given a 5×5 lattice
    Then it has 22 minimum covers

  Example:
    Given a 19×19 lattice
    Then ⌊(n+2)²/5⌋ − 4 comes to 84

  Example:
    Given the lattice with holes: 000/010/000
    Then it needs 3 stones

  Example:
    Given the lattice: 0100/0000/0000/0000
    Then it needs 3 more stones

  Example:
    Given the lattice: 0100/0000/0000/0000
    Then it can be completed to a best answer

  Example:
    Given the lattice: 1000/0000/0000/0000
    Then it cannot be completed to a best answer

  Example:
    Given the lattice: 0100/0000/0000/0000
    Then it has 1 best completion

  Example:
    Given a 6×6 lattice
    Then it can be covered with 10 stones

  Example:
    Given a 6×6 lattice
    Then it cannot be covered with 9 stones

  Example:
    Given a 4×4 lattice
    Then it has 1 minimum cover up to symmetry

  Example:
    Given a 2×3 lattice
    Then its minimum covers are exactly: 100/001 001/100 010/010

  Example:
    Given the lattice: 010/010/010
    Then it has a waste of 6

  Example:
    Given a 19×19 lattice
    Then its outer 9 rings waste at least 55 in every cover

  Example:
    Given the lattice: 010/010/010
    Then checking it point by point takes 9 looks

  Example:
    Given a 3×3 lattice
    Then a frontier n points wide has 17 states

  Example:
    Given the lattice: 100
    Then it is not covered

  Example:
    Given every square lattice from 1×1 to 9×9
    And only sizes where n < 6
    Then it needs 1, 2, 3, 4, 7 stones in turn

  Example:
    Given every lattice with 3 rows
    Then it needs ceil((3n+1)/4) stones

  Example:
    Given every lattice with 4 rows, from 10 columns up
    Then it needs n stones

  Example:
    Given every lattice with 6 rows, from 6 columns up
    And only sizes where n mod 7 ≠ 3
    Then it needs ⌈(10n+4)/7⌉ stones

  Example:
    Given the lattice: 1000/0000/0000/0000
    Then it needs 4 stones from scratch

  Example:
    Given the lattice: 1000/0000/0000/0000
    Then it needs 5 stones in all

  Example:
    Given the lattice: 100/001
    Then it uses 2 stones

  Example:
    Given the lattice: 110/010
    Then it has 2 pairs of adjacent stones

  Example:
    Given the lattice: 101
    Then it has 1 point covered more than once

  Example:
    Given a 2×2 lattice
    When I take each arrangement
    Then 11 of them are covered

  Example:
    Given a 3×3 lattice
    When I take each cover
    Then there are 291 of them

  Example:
    Given a 5×5 lattice
    When I take each minimum cover
    And only those that have no pairs of adjacent stones
    Then there are 2 of them

  Example:
    Given an 8×8 lattice
    When I take each minimum cover
    Then 6 of them are symmetric under a quarter turn

  Example:
    Given an 8×8 lattice
    When I take each minimum cover
    Then some of them have no pairs of adjacent stones

  Example:
    Given every square lattice up to 9×9
    And only sizes where n is one of 5, 7, 9
    Then it needs 7, 12, 20 stones in turn

  Example:
    Given the lattice: 000/010/000
    Then it covers just the points within 1 step of a stone
