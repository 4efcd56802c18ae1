package dev.samerows.evaluation.internal.labelled;

import dev.samerows.evaluation.input.Label;
import java.util.List;
import java.util.Optional;

/** Executed evidence first, then the majority, then more unanimous votes, then spurious. */
public final class Precedence {
  private Precedence() {}

  /** Returns the first of some pairs whose label they must all take, if any has a label. */
  public static Optional<KeyedPair> winner(List<KeyedPair> pairs) {
    List<KeyedPair> labelled = pairs.stream().filter(p -> p.pair().label().isPresent()).toList();
    List<KeyedPair> executed =
        labelled.stream().filter(p -> LabelColumns.isExecuted(p.pair())).toList();
    List<KeyedPair> voters = executed.isEmpty() ? labelled : executed;
    int lead = lead(voters);
    if (lead == 0) {
      lead = lead(voters.stream().filter(p -> LabelColumns.isUnanimous(p.pair())).toList());
    }
    Label label = lead > 0 ? Label.EQUIVALENT : Label.SPURIOUS;
    return voters.stream().filter(p -> p.pair().requireLabel() == label).findFirst();
  }

  /** Returns by how many the equivalent pairs outnumber the spurious ones. */
  private static int lead(List<KeyedPair> pairs) {
    return pairs.stream().mapToInt(p -> p.pair().requireLabel() == Label.EQUIVALENT ? 1 : -1).sum();
  }
}
