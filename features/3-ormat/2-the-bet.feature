@game:bet
Feature: Why the house wins

  Three overlays cost as much as the prize. So the bet is good if no template ever needs more than
  three, and the fullest template is surely the worst. Isn't it?

  There is one thing that the rules let slip by: the house picks the template. Try a few rounds.

  @O6 @complete
  Rule: The full 3×3 needs three overlays, with no dot doubled

    Source (Why you should decline the bet): The fully coloured grid takes three overlays with no
    dot doubled, and so breaks even.

    Nine squares and three dots to an overlay leave no slack at all.

    Scenario: Breaking even
      Given the full 3×3 template
      When I am offered $3 for a cover and charged $1 an overlay
      And I play a best answer
      Then it needs 3 overlays
      And it has no squares with piled dots
      And I break even

  @O7 @complete
  Rule: The full 3×3 has two minimum covers, which together use all six overlays

    Source (Why you should decline the bet): That can be done in just two ways, which between them
    use all six overlays.

    One way takes the three diagonals that slope down, wrapping round the edge. The other takes
    the three that slope up.

    Scenario: The two covers
      Given the full 3×3 template
      Then its minimum covers are exactly:
        """
        100   010   001
        010   001   100
        001   100   010

        001   010   100
        010   100   001
        100   001   010
        """
      And its minimum covers use 6 different overlays

  @O8 @complete
  Rule: Each 3×3 template with a single blank needs four overlays, in one way, and loses $1

    Source (Why you should decline the bet): Any of the nine templates with one blank takes four
    overlays, in a single way, so Hayes can always make the player lose a dollar.

    Less to cover, and yet more work. A blank rules out one overlay from each of the two covers
    above, and the four that remain each have a square that none of the others reaches.

    Scenario: The only cover of one of them
      Given the template:
        """
        111
        111
        110
        """
      Then its minimum covers are exactly:
        """
        100   010   001   001
        001   001   100   010
        010   100   010   100
        """

    Scenario Outline: Wherever the blank is
      Given the template: <template>
      When I am offered $3 for a cover and charged $1 an overlay
      And I play a best answer
      Then it needs 4 overlays
      And it has 1 minimum cover
      And I lose $1

      Examples:
        | template    |
        | 011/111/111 |
        | 101/111/111 |
        | 110/111/111 |
        | 111/011/111 |
        | 111/101/111 |
        | 111/110/111 |
        | 111/111/011 |
        | 111/111/101 |
        | 111/111/110 |
