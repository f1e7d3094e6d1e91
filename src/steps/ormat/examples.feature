Feature: The steps of the Ormat Game

  `gridproof steps` shows one of these scenarios beside each step.

  Example:
    Given the template: 111/111/110
    Then it needs 4 overlays

  Example:
    Given the full 4×4 template
    Then it has 24 minimum covers

  Example:
    Given the 5×5 uppity triangle
    Then it needs 9 overlays

  Example:
    Given every uppity triangle from 1×1 to 9×9
    Then it needs ⌊(k+1)²/4⌋ overlays

  Example:
    Given every 3×3 template with fewer than 3 coloured squares
    Then it cannot be covered

  Example:
    Given the template: 11/11
    When I lay the overlays: 10/01 01/10
    Then it is covered

  Example:
    Given the template: 10/01
    When I am offered $3 for a cover and charged $1 an overlay
    And I play a best answer
    Then I win $2

  Example:
    Given the template: 1111/1111/1111/1100
    Then it needs 6 overlays

  Example:
    Given the 3×3 uppity triangle
    Then it has 8 coloured squares

  Example:
    Given the template: 11/11
    Then it can be covered

  Example:
    Given the template: 11/01
    Then it cannot be covered

  Example:
    Given the template: 11/11
    Then its minimum covers are exactly: 10/01 01/10

  Example:
    Given the full 3×3 template
    Then its minimum covers use 6 different overlays

  Example:
    Given the template: 11/11
    When I lay the overlay: 10/01
    Then it has 2 undotted squares

  Example:
    Given the template: 11/10
    When I lay the overlay: 10/01
    Then it has 1 dotted blank

  Example:
    Given the full 3×3 template
    When I play a best answer
    Then it has no squares with piled dots

  Example:
    Given the template: 10/01
    When I lay the overlays: 10/01 10/01
    Then the addmat is: 2 0 / 0 2

  Example:
    Given the 4×4 uppity triangle
    When I play a best answer
    Then every line of the addmat adds up to 6

  Example:
    Given the template: 11/11
    When I lay the overlay: 10/01
    Then the addmat's shadow is: 10/01

  Example:
    Given the template: 11/11
    When I am offered $3 for a cover and charged $1 an overlay
    And I play a best answer
    Then I win $1

  Example:
    Given the template: 11/11
    When I am offered $3 for a cover and charged $1 an overlay
    And I lay the overlay: 10/01
    Then I lose $1

  Example:
    Given the full 3×3 template
    When I am offered $3 for a cover and charged $1 an overlay
    And I play a best answer
    Then I break even

  Example:
    Given the template: 11/11
    When I lay the overlay: 10/01
    Then it is not covered

  Example:
    Given every full template from 1×1 to 20×20
    Then it needs k overlays

  Example:
    Given every full template from 1×1 to 9×9
    And only sizes where k < 5
    Then it has 1, 1, 2, 24 minimum covers in turn

  Example:
    Given the template: 11/01
    When I press the no solution button
    Then my answer is right

  Example:
    Given the template: 11/11
    When I press the no solution button
    Then my answer is wrong

  Example:
    Given the template: 11/11
    When I play a best answer
    Then it is optimal

  Example:
    Given the template: 10/01
    When I lay the overlays: 10/01 10/01
    Then it is not optimal

  Example:
    Given the 4×4 uppity triangle
    Then (k+1)^2 comes to 25

  Example:
    Given all 4×4 templates
    Then 480 ormats need 6 overlays

  Example:
    Given all templates from 1×1 to 4×4
    Then k! ormats need 1 overlay

  Example:
    Given all 3×3 templates
    Then there are 512 templates

  Example:
    Given all 3×3 templates
    Then there are 49 ormats

  Example:
    Given all 4×4 templates
    Then there are 24 overlays

  Example:
    Given all 3×3 templates
    Then 463 templates cannot be covered

  Example:
    Given all 4×4 templates
    Then no ormat has 5 dots

  Example:
    Given all 3×3 templates
    Then no ormat needs more than k+1 overlays

  Example:
    Given all 5×5 templates
    Then the hardest ormat needs 9 overlays

  Example:
    Given all 3×3 templates
    Then 9 pairs of overlays differ in 2 rows

  Example:
    Given all 2×2 templates
    Then the overlays are exactly: 10/01 01/10

  Example:
    Given all 3×3 templates
    Then the solver covers exactly the 49 ORs of overlays

  Example:
    Given all 3×3 templates
    Then the 64 subsets of overlays give every minimum and count

  Example:
    Given all 4×4 templates
    Then solving them by flow gives the same census

  Example:
    Given all templates from 1×1 to 4×4
    And only sizes where k > 2
    Then there are 49, 7,443 ormats in turn

  Example:
    Given all 3×3 templates
    Then k! comes to 6

  Example:
    Given the full 3×3 template
    When I lay the overlays: 100/010/001 100/001/010
    Then it needs 3 overlays from scratch

  Example:
    Given the full 3×3 template
    When I lay the overlays: 100/010/001 100/001/010
    Then it needs 4 overlays in all

  Example:
    Given the template: 0111/1011/1101/1110
    Then it admits 9 overlays

  Example:
    Given the template: 11/11
    Then it is an ormat

  Example:
    Given the template: 11/01
    Then it is not an ormat

  Example:
    Given the full 3×3 template
    When I play a best answer
    Then it uses 3 overlays

  Example:
    Given the template: 11/11
    When I lay the overlays: 10/01 01/10
    Then it is its addmat's shadow

  Example:
    Given all 4×4 ormats
    Then 480 of them need 6 overlays

  Example:
    Given all ormats up to 3×3
    Then there are 1, 3, 49 of them in turn

  Example:
    Given all 3×3 templates
    Then 49 of them are ormats

  Example:
    Given the template: 111/111/110
    When I take each set of overlays
    Then 1 of them is covered
