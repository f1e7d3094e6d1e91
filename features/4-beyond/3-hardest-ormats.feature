Feature: The hardest ormats

  The source reports three guesses by Hayes at the most overlays that a k×k ormat can need, and
  leaves the question open. All three fail ([O15], [O18]), and in the same way: the truth is not
  linear.

  @B5 @sampled
  Rule: The hardest k×k ormat needs ⌊(k+1)²/4⌋ overlays

    Suppose that a rows keep to b columns. Each overlay has b − a dots left for the other squares
    in those columns, and there are at most (k − a) × b of those. By the max-flow min-cut theorem,
    the tightest such squeeze, or else the fullest line, gives the exact minimum. It is worst when
    b = a + 1 and the block is as square as can be, which makes ⌊(k+1)²/4⌋. The uppity triangle of
    [O21] has just that block.

    That argument covers every k. The scenarios check it against all ormats up to 6×6. The triangles
    alone are checked up to 100×100, among [the slower records](manual/records.md).

    Scenario: No ormat needs more
      Given all templates from 1×1 to 6×6
      Then the hardest ormat needs ⌊(k+1)²/4⌋ overlays

    Scenario: The triangle needs that many
      Given every uppity triangle from 1×1 to 6×6
      Then it needs ⌊(k+1)²/4⌋ overlays

  @B6 @complete
  Rule: There are 6,092,721 ormats of 5×5, and 16,900 need nine overlays

    The total is the last term of OEIS A326342. The census takes each template's tightest squeeze.
    As a second way, the flow solver builds and checks an addmat for each.

    Scenario: The total, two ways
      Given all 5×5 templates
      Then there are 6,092,721 ormats
      And solving them by flow gives the same census

    Scenario: By overlays needed
      Given all 5×5 templates
      Then 120 ormats need 1 overlay
      And 6,090 ormats need 2 overlays
      And 136,740 ormats need 3 overlays
      And 1,096,595 ormats need 4 overlays
      And 2,186,651 ormats need 5 overlays
      And 1,671,325 ormats need 6 overlays
      And 786,800 ormats need 7 overlays
      And 191,500 ormats need 8 overlays
      And 16,900 ormats need 9 overlays

  @B7 @complete
  Rule: There are 19,989,171,033 ormats of 6×6, and 7,261,800 need twelve overlays

    This total is not in the OEIS entry. Reordering rows or columns changes nothing, so one
    template can stand for a whole class, and the classes' sizes must add up to all 2³⁶ templates.
    Each class is again decided twice, by its squeezes and by flow.

    Scenario: The total, two ways
      Given all 6×6 templates
      Then there are 2³⁶ templates
      And there are 19,989,171,033 ormats
      And solving them by flow gives the same census

    Scenario: By overlays needed
      Given all 6×6 templates
      Then 720 ormats need 1 overlay
      And 201,690 ormats need 2 overlays
      And 20,047,640 ormats need 3 overlays
      And 619,672,545 ormats need 4 overlays
      And 3,817,447,056 ormats need 5 overlays
      And 5,917,135,321 ormats need 6 overlays
      And 4,719,691,116 ormats need 7 overlays
      And 3,016,641,165 ormats need 8 overlays
      And 1,370,826,600 ormats need 9 overlays
      And 420,404,580 ormats need 10 overlays
      And 79,840,800 ormats need 11 overlays
      And 7,261,800 ormats need 12 overlays
